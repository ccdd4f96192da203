package dev.landed.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.base.Refusal;
import dev.landed.job.Claims;
import dev.landed.job.RemoteRun;
import dev.landed.job.Reports;
import dev.landed.job.RunState;
import java.time.Instant;

/** A worker that follows the manual's steps, one at a time and as late as the simulation likes. */
final class SimulatedWorker {
    private final JobSimulation simulation;
    private final String job;
    private final String name;
    private Claims.Claim claim;
    private Work.Piece piece;
    private boolean toldToStop;
    private Instant frozenUntil = Instant.MIN;

    SimulatedWorker(JobSimulation simulation, String job, String name) {
        this.simulation = simulation;
        this.job = job;
        this.name = name;
    }

    void move() {
        Instant now = simulation.clock.instant();
        if (simulation.fails(0.02)) {
            frozenUntil = now.plusSeconds(100);
        }
        if (now.isBefore(frozenUntil)) {
            return;
        }
        if (claim == null) {
            claim = simulation
                    .claims
                    .claim(job, name)
                    .filter(answer -> !simulation.fails(0.05))
                    .orElse(null);
        } else if (piece == null) {
            confirm();
        } else if (!piece.active()) {
            report(piece.phase == RemoteRun.Phase.SUCCEEDED ? RunState.SUCCEEDED : RunState.FAILED);
            // If the answer is lost, the report is made again.
            if (!simulation.fails(0.1)) {
                claim = null;
                piece = null;
                toldToStop = false;
            }
        } else if (!simulation.fails(0.5)) {
            piece.phase = toldToStop || simulation.fails(0.3) ? RemoteRun.Phase.FAILED : RemoteRun.Phase.SUCCEEDED;
        } else if (!toldToStop) {
            toldToStop = !report(RunState.RUNNING);
        }
    }

    private void confirm() {
        if (report(RunState.RUNNING)) {
            piece = simulation.work.begin(
                    job,
                    claim.key(),
                    claim.event(),
                    claim.cloudEvent().get("subject").asText());
        } else {
            claim = null;
        }
    }

    private boolean report(RunState state) {
        try {
            simulation.reports.take(new Reports.Report(job, claim.event(), state, claim.key(), name, true, "", ""));
            return true;
        } catch (Refusal refusal) {
            assertThat(refusal.kind()).isIn(Refusal.Kind.CONFLICT, Refusal.Kind.UNKNOWN);
            return false;
        }
    }
}
