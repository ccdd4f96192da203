package dev.landed.web.page;

import dev.landed.explain.JobStatus;
import dev.landed.job.RunPage;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the page of one job has besides its answer.
 *
 * @param paged whether {@code page} is a later one
 */
record JobView(JobStatus status, RunPage page, boolean paged) {
    static final int RUNS_SHOWN = 20;

    public List<JobStatus> row() {
        return List.of(status);
    }

    public @Nullable String newest() {
        return paged ? Links.job(status.name()) + "#runs" : null;
    }

    public @Nullable String older() {
        return page.next() == null ? null : Links.job(status.name()) + "&before=" + page.next() + "#runs";
    }
}
