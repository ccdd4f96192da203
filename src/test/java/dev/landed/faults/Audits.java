package dev.landed.faults;

import java.util.List;

/**
 * All that a run checks.
 *
 * @param commits the refreshes that the simulator committed
 * @param lostStarts the runs that began in the orchestrator, and whose answer it dropped
 */
record Audits(
        int commits,
        int lostStarts,
        StoreAudit store,
        DeliveryAudit kafka,
        DeliveryAudit webhook,
        LatestAudit slow,
        RowsAudit rows,
        List<JobAudit> jobs,
        DeadlineAudit deadlines,
        RecoveryAudit recoveries,
        IntervalAudit intervals,
        OperatorAudit operator) {

    boolean passed() {
        return store.passed()
                && kafka.passed()
                && webhook.passed()
                && slow.passed()
                && rows.passed()
                && jobs.stream().allMatch(JobAudit::passed)
                && deadlines.passed()
                && recoveries.passed()
                && intervals.passed()
                && operator.passed();
    }
}
