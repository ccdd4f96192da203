package dev.landed.daemon;

import dev.landed.operator.WaitingRequests;
import dev.landed.store.Store;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.time.InstantSource;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Liveness;
import org.eclipse.microprofile.health.Readiness;

/** What Quarkus injects. */
@Singleton
final class Beans {

    @Produces
    @Singleton
    Store store() {
        return Boot.opened().store();
    }

    @Produces
    @Singleton
    LiveConfig config() {
        return Boot.opened().config();
    }

    @Produces
    @Singleton
    InstantSource clock() {
        return InstantSource.system();
    }

    @Produces
    @Singleton
    WaitingRequests waitingRequests(InstantSource clock) {
        return new WaitingRequests(clock);
    }

    /** Only a thread that has stopped stepping fails this: a restart fixes no outage of another system. */
    @Produces
    @Singleton
    @Liveness
    HealthCheck live(Daemon daemon) {
        return () ->
                HealthCheckResponse.named("threads").status(!daemon.stuck()).build();
    }

    /** A standby is ready too, and so is a daemon in an outage, since operators need it most then. */
    @Produces
    @Singleton
    @Readiness
    HealthCheck ready(Daemon daemon) {
        return () ->
                HealthCheckResponse.named("running").status(daemon.running()).build();
    }
}
