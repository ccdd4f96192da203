package dev.landed.daemon;

import dev.landed.base.text.Words;
import dev.landed.job.Run;
import dev.landed.job.RunState;
import dev.landed.store.WriteSummary;
import io.micrometer.core.instrument.MeterRegistry;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs and counts the runs that end on this replica, whether the leader's loop or a report ended them. */
final class RunLog {
    private static final Logger LOG = LoggerFactory.getLogger(RunLog.class);

    private final MeterRegistry meters;

    RunLog(MeterRegistry meters) {
        this.meters = meters;
    }

    void committed(WriteSummary written) {
        written.records(Run.class).stream().filter(run -> run.state().ended()).forEach(this::ended);
    }

    private void ended(Run run) {
        String state = Words.of(run.state());
        meters.counter("landed.runs.ended", "job_name", run.job(), "state", state)
                .increment();
        String subject = run.event().subject();
        if (run.state() == RunState.SUCCEEDED) {
            run.logFields()
                    .info(
                            LOG,
                            "Job {} succeeded for {} ({}).",
                            run.job(),
                            subject,
                            run.event().id());
        } else if (run.state() == RunState.FAILED || run.state() == RunState.LOST) {
            run.logFields()
                    .warn(
                            LOG,
                            "The run of {} for {} ({}) ended as {}. {}",
                            run.job(),
                            subject,
                            run.event().id(),
                            state,
                            run.attempt().remarks().message());
        }
    }
}
