package dev.landed.web.page;

import static java.util.Objects.requireNonNullElse;

import dev.landed.base.text.Phrases;
import dev.landed.base.time.Durations;
import dev.landed.base.time.WallClock;
import dev.landed.explain.IntervalPage;
import dev.landed.explain.IntervalStory;
import dev.landed.job.Job;
import dev.landed.job.JobIntervals;
import dev.landed.job.JobKind;
import dev.landed.job.RunReport;
import dev.landed.web.Json;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The page of one interval.
 *
 * @param jobs those that follow its subject
 */
record IntervalView(IntervalStory story, List<Job> jobs) {
    /** One job's part, with its runs and what can be done about it. */
    record Part(
            String job, String kind, CalendarCell cell, String remark, List<RunReport> runs, List<Action> buttons) {}

    public String subject() {
        return story.page().subject();
    }

    public String day() {
        return story.row().day();
    }

    public ZoneId zone() {
        return ZoneId.of(story.page().timezone());
    }

    public String calendarLink() {
        return Links.to(
                        "why",
                        Map.of("name", subject(), "through", story.row().start().toString())) + "#calendar";
    }

    /** What holds for all jobs. */
    public List<String> facts() {
        IntervalPage.Row row = story.row();
        String change = CalendarCell.ofEvents(row, story.page()).change();
        String without =
                canBackfill() ? "It has had no event." : "It gets its event once the data has reached its end.";
        return Stream.of(
                        "It runs from " + WallClock.format(row.start(), zone()) + " to "
                                + WallClock.format(row.end(), zone()) + ".",
                        row.unchanged()
                                ? "Nothing changed in it, so it needed no event."
                                : row.event() == null ? without : "",
                        lateness(null, "Its event"),
                        row.checksSkipped() ? "Its newest event was forced past the checks." : "",
                        change.isEmpty() ? "" : "It was restated, from " + change.replace("→", "to") + " rows.")
                .filter(fact -> !fact.isEmpty())
                .toList();
    }

    public List<Part> parts() {
        return jobs.stream().map(this::part).toList();
    }

    /** With no job to choose, a backfill goes to the subscribers. */
    public List<Action> buttons() {
        return jobs.isEmpty() && canBackfill() ? List.of(backfill(null)) : List.of();
    }

    public EventList events() {
        return new EventList("Its newest event", subject(), story.events(), zone(), "", null, null);
    }

    private Part part(Job job) {
        IntervalPage.Work work = story.row().jobs().get(job.name());
        JobIntervals.State state = work == null ? null : work.state();
        List<RunReport> runs = story.runs().stream()
                .filter(run -> run.job().equals(job.name()))
                .toList();
        boolean awaitsItsEvent = work != null && state == JobIntervals.State.OWED && work.event() == null;
        List<Action> buttons = new ArrayList<>();
        if (canBackfill()
                && !awaitsItsEvent
                && runs.stream().allMatch(run -> run.state().ended())) {
            // Whatever starts an external job hears of it as a subscriber.
            buttons.add(backfill(job.kind() instanceof JobKind.External ? null : job.name()));
        }
        if (state == JobIntervals.State.OWED || state == JobIntervals.State.FAILED) {
            buttons.add(dismiss(job.name()));
        }
        String noRun = awaitsItsEvent
                ? "It waits for an event."
                : state == JobIntervals.State.OWED
                                && runs.isEmpty()
                                && !job.after().isEmpty()
                        ? "It comes after " + Phrases.list(job.after()) + "."
                        : runs.isEmpty() ? "It has had no run, or none is still kept." : "";
        return new Part(
                job.name(),
                job.kindInAWord(),
                CalendarCell.ofJob(story.row(), job.name()),
                (lateness(job.name(), "It") + " " + noRun).strip(),
                runs,
                buttons);
    }

    private String lateness(@Nullable String job, String who) {
        return story.missed().stream()
                .filter(miss -> Objects.equals(miss.job(), job))
                .findFirst()
                .map(miss -> who + " was due " + WallClock.format(miss.dueAt(), zone()) + ", and "
                        + (miss.open() ? "is " : "was ")
                        + Durations.format(Duration.between(
                                miss.dueAt(),
                                requireNonNullElse(miss.endedAt(), story.page().at())))
                        + " late.")
                .orElse("");
    }

    private boolean canBackfill() {
        return !story.row().end().isAfter(story.page().backfillThrough());
    }

    private Action backfill(@Nullable String job) {
        Map<String, Object> body = range("subject");
        Optional.ofNullable(job).ifPresent(name -> body.put("to", name));
        return new Action(
                "backfill",
                "Backfill",
                "Backfill " + day() + " of " + subject() + (job == null ? "" : " for " + job),
                "api/v1/backfill",
                Json.write(body),
                Stream.concat(Stream.of(subject()), Stream.ofNullable(job)).toList(),
                Action.ALWAYS,
                (job == null ? "Every subscriber and job of the trigger" : "Only " + job)
                        + " gets a new event for this interval, on the present data. It waits while the subject is held, and for any checks.");
    }

    private Action dismiss(String job) {
        Map<String, Object> body = range("name");
        body.putAll(Map.of("job", job, "reason", ""));
        return new Action(
                "dismiss",
                "Dismiss",
                "Dismiss " + day() + " of " + subject() + " for " + job,
                "api/v1/dismiss",
                Json.write(body),
                List.of(subject(), job),
                Action.ALWAYS,
                job
                        + " gives up this one interval, and so do the jobs that come after it. Your name and reason go on the record.");
    }

    private Map<String, Object> range(String keyOfSubject) {
        String start = story.row().start().toString();
        return new TreeMap<>(Map.of(keyOfSubject, subject(), "from", start, "through", start));
    }
}
