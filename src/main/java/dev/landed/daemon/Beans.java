package dev.landed.daemon;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.landed.explain.Followers;
import dev.landed.explain.WaitingRequests;
import dev.landed.store.Store;
import dev.landed.web.Json;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.time.InstantSource;
import java.util.concurrent.Executors;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Liveness;
import org.eclipse.microprofile.health.Readiness;

/** The beans that Quarkus cannot make from a constructor alone. */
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
    ObjectMapper json() {
        return Json.MAPPER;
    }

    /** One thread, so that followers take at most one of the store's connections from other clients. */
    @Produces
    @Singleton
    Followers followers(Store store, LiveConfig config, InstantSource clock, WaitingRequests waiting) {
        return new Followers(store, config, clock, waiting, Executors.newSingleThreadExecutor(work -> {
            Thread thread = new Thread(work, "landed-following");
            thread.setDaemon(true);
            return thread;
        }));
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
