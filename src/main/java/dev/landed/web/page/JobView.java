package dev.landed.web.page;

import dev.landed.explain.JobStatus;
import dev.landed.job.RunPage;
import dev.landed.store.Timeline;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the page of one job has besides its answer.
 *
 * @param paged whether {@code page} is a later one
 * @param calendars of the worst of its subjects that have a cutoff
 */
record JobView(JobStatus status, RunPage page, boolean paged, List<IntervalCalendar> calendars) {
    static final int RUNS_SHOWN = 20;
    static final int CALENDARS_SHOWN = 4;

    public List<JobStatus> row() {
        return List.of(status);
    }

    public @Nullable String newest() {
        return paged ? Links.job(status.name()) + "#runs" : null;
    }

    public @Nullable String older() {
        return page.next() == null ? null : Links.job(status.name()) + "&before=" + page.next() + "#runs";
    }

    /** The address of this page with one subject's calendar elsewhere. */
    public String through(String subject, String through) {
        return Links.to(
                        "why",
                        Map.of(
                                "name",
                                Timeline.aboutJob(status.name()),
                                "subject",
                                through.isEmpty() ? "" : subject,
                                "through",
                                through))
                + "#calendar";
    }
}
