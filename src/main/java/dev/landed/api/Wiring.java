package dev.landed.api;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.landed.config.Config;
import dev.landed.operator.Actions;
import dev.landed.operator.Claims;
import dev.landed.operator.Explanations;
import dev.landed.operator.Fires;
import dev.landed.operator.Followers;
import dev.landed.operator.Overview;
import dev.landed.operator.Reports;
import dev.landed.operator.RunActions;
import dev.landed.operator.WaitingRequests;
import dev.landed.store.Store;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.time.InstantSource;
import java.util.concurrent.Executors;
import java.util.function.Supplier;

/** What the routes and the page are given. Nothing else here touches the store. */
@Singleton
final class Wiring {
    private final Store store;
    private final Supplier<Config> config;
    private final InstantSource clock;

    Wiring(Store store, Supplier<Config> config, InstantSource clock) {
        this.store = store;
        this.config = config;
        this.clock = clock;
    }

    @Produces
    @Singleton
    Overview overview() {
        return new Overview(store, config, clock);
    }

    @Produces
    @Singleton
    Explanations explanations() {
        return new Explanations(store, config, clock);
    }

    /** One thread, so that followers take at most one of the store's connections from other clients. */
    @Produces
    @Singleton
    Followers followers(WaitingRequests waiting) {
        return new Followers(store, config, clock, waiting, Executors.newSingleThreadExecutor(work -> {
            Thread thread = new Thread(work, "landed-following");
            thread.setDaemon(true);
            return thread;
        }));
    }

    @Produces
    @Singleton
    Actions actions() {
        return new Actions(store, config, clock);
    }

    @Produces
    @Singleton
    RunActions runActions() {
        return new RunActions(store, config, clock);
    }

    @Produces
    @Singleton
    Claims claims() {
        return new Claims(store, config, clock);
    }

    @Produces
    @Singleton
    Reports reports() {
        return new Reports(store, config, clock);
    }

    @Produces
    @Singleton
    Fires fires() {
        return new Fires(store, config, clock);
    }

    @Produces
    @Singleton
    ObjectMapper json() {
        return Json.MAPPER;
    }
}
