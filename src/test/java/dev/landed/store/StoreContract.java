package dev.landed.store;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import dev.landed.cause.StoredCauses;
import dev.landed.check.CheckResult;
import dev.landed.check.CheckRound;
import dev.landed.check.CheckRounds;
import dev.landed.config.Config;
import dev.landed.config.Given;
import dev.landed.deadline.DeadlineRule;
import dev.landed.deadline.JudgedTicks;
import dev.landed.deadline.MissedDeadline;
import dev.landed.deadline.MissedDeadlines;
import dev.landed.delivery.Deliveries;
import dev.landed.delivery.Delivery;
import dev.landed.delivery.DeliveryRetention;
import dev.landed.delivery.EndedAttempt;
import dev.landed.delivery.Outbox;
import dev.landed.delivery.Outcome;
import dev.landed.delivery.Queues;
import dev.landed.delivery.StdoutDestination;
import dev.landed.delivery.Subscriber;
import dev.landed.event.CatchUp;
import dev.landed.event.Event;
import dev.landed.event.Events;
import dev.landed.event.StoredEvent;
import dev.landed.job.EventRef;
import dev.landed.job.Run;
import dev.landed.job.RunState;
import dev.landed.job.Runs;
import dev.landed.job.StartHolds;
import dev.landed.poll.StoredTable;
import dev.landed.poll.StoredTables;
import dev.landed.problem.Problem;
import dev.landed.problem.ProblemKind;
import dev.landed.problem.ProblemOutcome;
import dev.landed.problem.Problems;
import dev.landed.problem.RootCause;
import dev.landed.retention.Retention;
import dev.landed.snowflake.Signal;
import dev.landed.snowflake.TableName;
import dev.landed.snowflake.TableState;
import dev.landed.snowflake.Version;
import dev.landed.testing.ManualClock;
import dev.landed.trigger.Cursor;
import dev.landed.trigger.CursorEntry;
import dev.landed.trigger.Cursors;
import dev.landed.trigger.Cutoffs;
import dev.landed.trigger.FireRequests;
import dev.landed.trigger.HistoryEvidence;
import dev.landed.trigger.Interval;
import dev.landed.trigger.Reason;
import dev.landed.trigger.State;
import dev.landed.trigger.Trigger;
import dev.landed.watch.PauseExpiry;
import java.math.BigInteger;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What every store must do. Each engine runs it. */
abstract class StoreContract {
    static final Instant NOW = Instant.parse("2026-05-07T09:00:00Z");
    static final Subscriber ALL = subscriber("all", CatchUp.ALL);
    static final Subscriber LATEST = subscriber("latest", CatchUp.LATEST);
    static final TableName ODD = TableName.parse("db.\"it's; <x> ?\".\"été \"\":name\"\" 🦆\"");

    final ManualClock clock = new ManualClock(NOW);
    StoreSettings settings;
    Store store;

    abstract StoreSettings newStore(Path directory);

    @BeforeEach
    void open(@TempDir Path directory) {
        settings = newStore(directory);
        store = Store.open(settings, "acme", clock);
    }

    @AfterEach
    void close() {
        store.close();
    }

    @Test
    void aCursorComesBackWholeAfterReopening() {
        Instant nanos = Instant.parse("2026-05-07T08:00:00.123456789Z");
        Cursor cursor = new Cursor(
                7,
                NOW,
                NOW.minusSeconds(60),
                Map.of(
                        ODD,
                        new CursorEntry.At(
                                new TableState.Filled(new Version.Refresh(nanos, nanos.plusNanos(1)), 5L, null),
                                BigInteger.TEN.pow(19),
                                new HistoryEvidence(nanos, NOW, 1, true, "why")),
                        TableName.parse("a.b.plain"),
                        new CursorEntry.At(
                                new TableState.Filled(new Version.Commit(BigInteger.TEN.pow(30)), null, 3L),
                                BigInteger.ONE,
                                null),
                        TableName.parse("a.b.awaited"),
                        new CursorEntry.Awaited()));
        store.update(tx -> new Cursors(tx).save(Map.of("gold/" + ODD, cursor)));

        reopen("ACME");
        assertThat(store.<Cursor>read(tx -> new Cursors(tx).of("gold/" + ODD))).isEqualTo(cursor);
    }

    @Test
    void aCauseComesBackWhole() {
        RootCause cause =
                new RootCause(ODD.toString(), RootCause.CauseState.FAILING, null, "it's bad", null, List.of("A", "B"));
        store.update(tx -> {
            new StoredCauses(tx).save(new StoredCauses.Read(NOW, true, null));
            new StoredCauses(tx).replaceAll(List.of(new StoredCauses.Found(ODD, NOW, cause)));

            assertThat(new StoredCauses(tx).of(List.of(ODD))).containsExactly(Map.entry(ODD, cause));
            assertThat(new StoredCauses(tx).lastRead()).contains(new StoredCauses.Read(NOW, true, null));
        });
    }

    @Test
    void aProblemThatComesBackWaitsUntilItsEarlierAlertHasClosed() {
        store.update(tx -> {
            Problems problems = new Problems(tx);
            problems.set(ProblemKind.PARKED, "hook", "first", NOW);
            problems.set(ProblemKind.PARKED, "hook", null, NOW);
            problems.set(ProblemKind.PARKED, "hook", "second", NOW);
            List<Problem> first = problems.toSend(ProblemKind.values(), 0, NOW, 9);
            assertThat(first).map(Problem::detail).containsExactly("first");

            problems.markSent(List.of(new Problems.Sent(first.get(0).id(), 7, "")));
            assertThat(problems.unheardBy("all")).hasSize(1);
            problems.remove(problems.toClose(ProblemKind.values(), 9));

            assertThat(problems.toSend(ProblemKind.values(), 0, NOW, 9))
                    .map(Problem::detail)
                    .containsExactly("second");
        });
    }

    @Test
    void aCutoffKeepsItsAgeUntilItIsEdited() {
        List<Instant> since = new ArrayList<>();
        for (String keys : List.of(
                "cutoff: 06:00",
                "cutoff: 0 6 * * *",
                "cutoff: 06:00, timezone: Asia/Tokyo",
                "",
                "cutoff: 06:00, timezone: Asia/Tokyo")) {
            List<Trigger> triggers = List.of(Given.trigger("t", List.of(), Given.policy(keys)));
            store.update(tx -> new Cutoffs(tx).follow(triggers, NOW.plusSeconds(since.size())));
            since.add(store.read(tx -> new Cutoffs(tx).since(triggers, Instant.EPOCH))
                    .get("t"));
        }

        assertThat(since).containsExactly(NOW, NOW, NOW.plusSeconds(2), null, NOW.plusSeconds(4));
    }

    @Test
    void aTickIsServedByItsEventAndForAJobByASuccess() {
        Event event = new Event("e", Event.LANDED, "a", 1, NOW, "{\"data\":{\"cutoff\":\"2026-05-07T06:00:00Z\"}}");
        Instant tick = Instant.parse("2026-05-07T06:00:00Z");
        JudgedTicks.Owner job = new JudgedTicks.Owner("a", "score");
        store.update(tx -> {
            long position = new Outbox(tx)
                    .post(
                            List.of(new Outbox.NewEvent(
                                    event, List.of(), Reason.ADVANCED, new Interval(tick.minusSeconds(60), tick))),
                            NOW)
                    .get(0)
                    .position();
            Run run = Run.of(tx.positions(1), "score", new EventRef(position, "e", "a", 1, Reason.ADVANCED, null), NOW);
            new Runs(tx).save(List.of(run), NOW);

            new JudgedTicks(tx).save(Map.of(job, tick));

            assertThat(new JudgedTicks(tx).through(List.of("a"))).isEqualTo(Map.of(job, tick));
            assertThat(new JudgedTicks(tx).served(new DeadlineRule("a", null, null, null, false), tick))
                    .containsExactly(new DeadlineRule.Served(Instant.EPOCH, tick, NOW));
            assertThat(new Runs(tx).due("score", new StartHolds(List.of("a"), List.of()), NOW, 9))
                    .isEmpty();
            assertThat(new Runs(tx).due("score", new StartHolds(List.of("b"), List.of("a")), NOW, 9))
                    .hasSize(1);
            assertThat(new JudgedTicks(tx).served(new DeadlineRule("a", "score", null, null, true), tick))
                    .isEmpty();

            new Runs(tx).save(List.of(run.ended(RunState.SUCCEEDED, "", NOW.plusSeconds(1))), NOW);

            assertThat(new JudgedTicks(tx).served(new DeadlineRule("a", "score", null, null, true), tick))
                    .containsExactly(new DeadlineRule.Served(Instant.EPOCH, tick, NOW.plusSeconds(1)));
        });
    }

    @Test
    void aMissedDeadlineStaysUntoldThoughItHasEnded() {
        MissedDeadline own = new MissedDeadline("a", null, NOW, NOW.plusSeconds(60), null);
        MissedDeadline job = new MissedDeadline("a", "score", NOW, NOW.plusSeconds(90), null);
        MissedDeadline ended = own.ended(NOW.plusSeconds(120));
        store.update(tx -> {
            new MissedDeadlines(tx).add(List.of(own, job));
            new MissedDeadlines(tx).end(List.of(ended), ProblemOutcome.RECOVERED);

            assertThat(new MissedDeadlines(tx).open()).containsExactly(job);
            assertThat(new MissedDeadlines(tx).open(List.of("b"))).isEmpty();
            assertThat(new Problems(tx).toSend(ProblemKind.values(), 0, NOW.plusSeconds(120), 9))
                    .map(Problem::outcome)
                    .containsExactly(ProblemOutcome.RECOVERED, null);
        });
    }

    @Test
    void aRoundOfChecksComesBackWhole() {
        CheckRound running = new CheckRound(
                CheckRound.Phase.RUNNING,
                CheckRound.Origin.FIRE,
                "hash",
                Map.of(ODD, new TableState.Filled(new Version.Refresh(NOW, NOW.plusNanos(1)), 5L, null)),
                NOW,
                null,
                null,
                List.of(),
                2,
                null);
        CheckRound ended = new CheckRound(
                CheckRound.Phase.FAILED,
                running.origin(),
                "hash",
                running.tables(),
                NOW,
                NOW,
                NOW.plusSeconds(1),
                List.of(
                        new CheckResult("a", CheckResult.Verdict.FAILED, 3L, null),
                        new CheckResult("b", CheckResult.Verdict.ERROR, null, "why")),
                0,
                null);

        for (CheckRound round : List.of(running, ended)) {
            store.update(tx -> new CheckRounds(tx).save(Map.of("gold/" + ODD, round)));
            assertThat(store.<Optional<CheckRound>>read(tx -> new CheckRounds(tx).of("gold/" + ODD)))
                    .contains(round);
        }
    }

    @Test
    void aFireRequestIsKeptUntilItIsAnsweredAndOld() {
        store.update(tx -> {
            FireRequests requests = new FireRequests(tx);
            FireRequests.StoredRequest open = requests.add("a", true, Set.of(State.SHRUNK), "oncall", NOW);
            FireRequests.StoredRequest held = requests.add("b", false, Set.of(), "oncall", NOW)
                    .reaching(FireRequests.Progress.HELD, null, State.SHRUNK);
            requests.save(List.of(held));
            assertThat(requests.withId(held.id())).contains(held);

            requests.forget(NOW.plusSeconds(1));

            assertThat(requests.open()).containsExactly(open).allMatch(FireRequests.StoredRequest::force);
            assertThat(requests.withId(held.id())).isEmpty();
        });
    }

    @Test
    void aFailedTransactionStoresNeitherEventNorCursor() {
        assertThatThrownBy(() -> store.update(tx -> {
                    new Cursors(tx).nextSequence("a");
                    new Outbox(tx).post(List.of(newEvent("a", 1, ALL)), NOW);
                    tx.handle().execute("INSERT INTO nowhere VALUES (?)", "s3cret");
                }))
                .isInstanceOf(StoreFailure.class)
                .hasMessageContaining("nowhere")
                .hasMessageNotContaining("s3cret");

        assertThat(store.writeFailure()).isPresent();
        assertThat(store.<Cursor>read(tx -> new Cursors(tx).of("a"))).isEqualTo(Cursor.NONE);
        assertThat(stored()).isEmpty();
        post("a", 1, ALL);
        assertThat(store.writeFailure()).isEmpty();
    }

    @Test
    void aStatementThatHasFailedWorksTheNextTime() {
        store.update(tx -> tx.handle().execute("CREATE TABLE sizes (size BIGINT)"));
        LongConsumer insert =
                size -> store.update(tx -> tx.handle().execute("INSERT INTO sizes VALUES (abs(?))", size));

        assertThatThrownBy(() -> insert.accept(Long.MIN_VALUE)).isInstanceOf(StoreFailure.class);
        insert.accept(-1);

        assertThat(store.<Long>read(tx -> tx.handle()
                        .select("SELECT size FROM sizes")
                        .mapTo(Long.class)
                        .one()))
                .isOne();
    }

    @Test
    void aRenewalDoesNotHideThatOtherWritesFail() {
        Term term = Term.begin(store, "leader").orElseThrow();
        assertThatThrownBy(() -> term.update(tx -> tx.handle().execute("DELETE FROM nowhere")))
                .isInstanceOf(StoreFailure.class);

        term.renew();

        assertThat(store.writeFailure()).get().asString().contains("nowhere");
    }

    @Test
    void aFullDiskIsReportedUntilAnEventFitsOrNoneHasTriedForAWhile() {
        for (Runnable ending :
                List.<Runnable>of(() -> post("a", 1, ALL), () -> clock.advance(Duration.ofSeconds(10)))) {
            assertThatThrownBy(() -> store.update(tx -> {
                        throw StoreFailure.diskFull("It cannot grow.");
                    }))
                    .isInstanceOf(StoreFailure.class);
            Event runEnded = new Event("j-1", Event.RUN_SUCCEEDED, "runs/a", 1, NOW, "{}");
            store.update(tx -> new Outbox(tx).post(List.of(new Outbox.NewEvent(runEnded, List.of())), NOW));
            assertThat(store.writeFailure()).contains("It cannot grow.");

            ending.run();
            assertThat(store.writeFailure()).isEmpty();
        }
    }

    @Test
    void onlyTheHeadOfEachQueueIsDue() {
        post("a", 1, ALL);
        post("a", 2, ALL);
        post("b", 1, ALL);
        assertThat(due(ALL)).containsExactly("a-1", "b-1");

        Delivery first = heads(ALL).get(0);
        retry(first, NOW.plusSeconds(5));
        assertThat(due(ALL)).containsExactly("b-1");
        deliver(first);
        assertThat(due(ALL)).containsExactly("a-2", "b-1");
        assertThat(store.<Queues.Backlog>read(tx -> new Queues(tx).backlog("all")))
                .isEqualTo(new Queues.Backlog(2, 0, NOW));
    }

    @Test
    void rowsThatShareAStatementKeepTheirQueuesAndTheirOwnAttempts() {
        post("s0", 0, ALL);
        // Each subject comes twice in a row, and again in a later statement.
        store.update(tx -> new Outbox(tx)
                .post(
                        IntStream.range(0, 231)
                                .mapToObj(i -> newEvent("s" + i / 2 % 70, i + 1, ALL))
                                .toList(),
                        NOW));
        List<Delivery> first = heads(ALL);
        assertThat(due(ALL))
                .containsExactlyElementsOf(IntStream.range(0, 70)
                        .mapToObj(i -> "s" + i + "-" + (i == 0 ? 0 : 2 * i + 1))
                        .toList());

        store.update(tx -> new Deliveries(tx)
                .deliver(
                        first.stream()
                                .map(head -> new EndedAttempt(head, new Outcome.Delivered(head.subject()), NOW))
                                .toList(),
                        NOW));

        assertThat(due(ALL))
                .containsExactlyElementsOf(IntStream.range(0, 70)
                        .mapToObj(i -> "s" + i + "-" + (i == 0 ? 1 : 2 * i + 2))
                        .toList());
        assertThat(store.<List<Delivery>>read(tx -> new Deliveries(tx)
                        .at(first.stream().map(Delivery::position).toList())))
                .hasSize(70)
                .allSatisfy(done -> {
                    assertThat(done.status()).isEqualTo(Delivery.Status.DELIVERED);
                    assertThat(done.recentAttempts()).containsExactly(new Delivery.Attempt(NOW, true, done.subject()));
                });
        assertThat(store.<Set<String>>read(tx -> new Queues(tx).withPending(List.of("all", "latest"))))
                .containsExactly("all");
    }

    @Test
    void aSubjectGoesToTheBackThoughItsDeliveryInFlightWasSupersededAndRemoved() {
        post("a", 1, LATEST);
        post("b", 1, LATEST);
        Delivery inFlight = heads(LATEST).get(0);
        post("a", 2, LATEST);
        store.update(tx -> DeliveryRetention.removeUnlessOwed(tx, List.of(inFlight.event()), anyone -> true, NOW));

        store.update(tx -> new Deliveries(tx).deliver(List.of(delivered(inFlight)), NOW.plusSeconds(1)));

        assertThat(due(LATEST)).containsExactly("b-1");
    }

    @Test
    void aNewerEventSupersedesPendingAndParkedOnesButNotWhatAnOperatorAskedFor() {
        post("a", 1, LATEST);
        park(heads(LATEST).get(0));
        post("a", 2, LATEST);
        store.update(tx -> new Outbox(tx).postByHand(newEvent("a", 3, LATEST), NOW));
        post("a", 4, LATEST);

        assertThat(statuses()).containsExactly("superseded", "superseded", "pending", "pending");
        assertThat(due(LATEST)).containsExactly("a-3");
    }

    @Test
    void aDeliveryInFlightIsSupersededOnlyIfItFails() {
        post("a", 1, LATEST);
        post("b", 1, LATEST);
        List<Delivery> inFlight = heads(LATEST);
        post("a", 2, LATEST);
        post("b", 2, LATEST);
        deliver(inFlight.get(0));
        retry(inFlight.get(1), NOW);

        assertThat(statuses()).containsExactly("delivered", "superseded", "pending", "pending");
        assertThat(due(LATEST)).containsExactly("a-2", "b-2");
    }

    @Test
    void aWriteThatBeganFirstAndEndsLateIsSentAndListed() throws Exception {
        CountDownLatch begun = new CountDownLatch(1);
        CompletableFuture<Void> finish = new CompletableFuture<>();
        Thread slow = new Thread(() -> store.update(tx -> {
            new Outbox(tx).post(List.of(newEvent("slow", 7, ALL)), NOW);
            begun.countDown();
            finish.join();
        }));
        Thread quick = new Thread(() -> post("quick", 8, ALL));
        slow.start();
        begun.await();
        quick.start();
        await().until(() -> quick.getState() == Thread.State.WAITING);
        assertThat(stored())
                .as("a reader that pages by position must not pass the slow one")
                .isEmpty();

        finish.complete(null);
        slow.join();
        quick.join();
        assertThat(due(ALL)).containsExactly("slow-7", "quick-8");
        assertThat(stored()).containsExactly("slow-7", "quick-8");
    }

    @Test
    void aLeaderWhoseLeaseRanOutCannotWrite() {
        Term first = Term.begin(store, "first").orElseThrow();
        assertThat(Term.begin(store, "second")).isEmpty();

        store.update(tx -> tx.daemon().extendLease(tx.daemon().checkedTerm(), ofSeconds(-1)));
        Term second = Term.begin(store, "second").orElseThrow();
        assertThatThrownBy(() -> first.update(tx -> new Outbox(tx).post(List.of(newEvent("a", 1, ALL)), NOW)))
                .isInstanceOf(Term.Ended.class);
        assertThatThrownBy(first::renew).isInstanceOf(Term.Ended.class);
        assertThat(stored()).isEmpty();

        second.resign();
        assertThat(Term.begin(store, "third")).isPresent();
    }

    @Test
    void clientsThatHoldEveryConnectionTheyCanGetDoNotHoldUpTheLeader() throws InterruptedException {
        Term term = Term.begin(store, "leader").orElseThrow();
        CountDownLatch reading = new CountDownLatch(Store.READS_PER_SHARE);
        CompletableFuture<Boolean> finish = new CompletableFuture<>();
        List<Thread> clients = IntStream.range(0, 20)
                .mapToObj(i -> new Thread(() -> store.read(tx -> {
                    reading.countDown();
                    return finish.join();
                })))
                .toList();
        clients.forEach(Thread::start);
        try {
            reading.await();
            await().until(() -> clients.stream().noneMatch(client -> client.getState() == Thread.State.RUNNABLE));

            term.renew();
            term.update(tx -> new Cursors(tx).nextSequence("a"));
            assertThat(term.<Long>read(tx -> new Cursors(tx).of("a").sequence()))
                    .isOne();
        } finally {
            finish.complete(true);
            for (Thread client : clients) {
                client.join();
            }
        }
    }

    @Test
    void aLaterFormatStopsTheLeaderAndOperators() {
        Term term = Term.begin(store, "older").orElseThrow();
        store.update(tx -> tx.handle().execute("UPDATE daemon_state SET format = format + 1"));

        String refusal = "has format " + (Migrations.FORMAT + 1);
        assertThatThrownBy(term::renew).hasMessageContainingAll(refusal, "Run the newer version");
        assertThatThrownBy(() -> term.read(tx -> true)).hasMessageContaining(refusal);
        assertThatThrownBy(() -> term.update(tx -> new Outbox(tx).post(List.of(newEvent("a", 1, ALL)), NOW)))
                .hasMessageContaining(refusal);
        assertThatThrownBy(() -> post("a", 1, ALL)).hasMessageContaining(refusal);
        assertThat(stored()).isEmpty();
    }

    @Test
    void retentionKeepsCursorsAndWhatAConfiguredSubscriberIsOwed() {
        Subscriber removed = subscriber("removed", CatchUp.ALL);
        store.update(tx -> {
            new Cursors(tx).nextSequence("a");
            new Outbox(tx)
                    .post(
                            IntStream.range(0, 1_200)
                                    .mapToObj(i -> new Outbox.NewEvent(event("old" + i, 1, NOW), List.of()))
                                    .toList(),
                            NOW);
            tx.timeline().add(List.of(new Timeline.Entry("a", NOW, "waiting", "", null)));
        });
        post("parked", 1, ALL);
        park(heads(ALL).get(0));
        post("pending", 1, ALL);
        post("a", 1, removed);
        clock.advance(ofDays(8));
        store.update(tx -> new Outbox(tx)
                .post(List.of(new Outbox.NewEvent(event("a", 2, clock.instant()), List.of(removed))), clock.instant()));

        Retention retention = new Retention(Term.begin(store, "leader").orElseThrow(), settings, clock);
        Config config = Given.config(
                "snowflake: {account: acme, user: u, token: t}\nsubscribers: {" + ALL.name() + ": {stdout: {}}}");
        int batches = 1;
        while (!retention.step(config).isAfter(clock.instant())) {
            batches++;
        }
        assertThat(batches).isEqualTo(4);
        assertThat(stored()).containsExactly("parked-1", "pending-1", "a-2");
        assertThat(due(removed)).containsExactly("a-2");
        assertThat(store.<Long>read(tx -> new Cursors(tx).of("a").sequence())).isEqualTo(1);
        assertThat(store.<List<Timeline.Entry>>read(tx -> tx.timeline().about("a", 9)))
                .isEmpty();
    }

    @Test
    void sweepsTakeTurnsAtManyOldEventsThatMustStayAndRemoveEachThatIsFreed() {
        postKilobytes(1_800, List.of(ALL));
        clock.advance(ofDays(8));
        Retention retention = retention(null);
        sweep(retention);
        store.update(
                tx -> tx.handle()
                        .execute(
                                "DELETE FROM deliveries WHERE event IN (SELECT position FROM events WHERE sequence IN (0, 1700))"));

        for (int minute = 0; minute < 4; minute++) {
            clock.advance(Duration.ofMinutes(1));
            sweep(retention);
        }

        assertThat(ids()).hasSize(1_798).doesNotContain("big-0", "big-1700");
    }

    @Test
    void aStoredTableKeepsItsLatestLandingsAndWhenItMoved() {
        for (int i = 0; i < 100; i++) {
            TableState reading = new TableState.Filled(new Version.Refresh(NOW, NOW.plusSeconds(i / 2)), 1L, null);
            StoredTable stored = new StoredTable(
                    ODD, Signal.REFRESH, "DB", reading, NOW.plusSeconds(i), null, false, null, List.of());
            store.update(tx -> new StoredTables(tx).save(List.of(stored)));
        }
        StoredTable stored =
                store.read(tx -> new StoredTables(tx).of(List.of(ODD))).get(0);
        assertThat(stored.since()).isEqualTo(NOW.plusSeconds(98));
        assertThat(stored.landings())
                .hasSize(40)
                .startsWith(new StoredTable.Landing(NOW.plusSeconds(49), NOW.plusSeconds(98)));
    }

    @Test
    void overMaxSizeTheOldestFinishedEventsGoEarlyAndNothingPendingDoes() {
        post("parked", 1, ALL);
        park(heads(ALL).get(0));
        post("pending", 1, ALL);
        post("of-a-removed-subscriber", 1, LATEST);
        postKilobytes(5_000, List.of());
        Retention retention = retention(4_000_000L);

        sweep(retention);

        List<String> kept = ids();
        assertThat(kept)
                .startsWith("parked-1", "pending-1", "of-a-removed-subscriber-1")
                .endsWith("big-4999");
        assertThat(kept.size()).isBetween(2_400, 3_900);
        assertThat(kept.get(3)).isEqualTo("big-" + (5_003 - kept.size()));
        assertThat(spaceWarning()).get().asString().contains("store.max-size (4.0 MB)", "before their 7d");

        clock.advance(Duration.ofHours(1));
        sweep(retention);
        assertThat(ids()).isEqualTo(kept);
        assertThat(spaceWarning()).isPresent();
        clock.advance(ofDays(1));
        sweep(retention);
        assertThat(spaceWarning()).isEmpty();
    }

    @Test
    void aStoreThatIsAllBacklogStaysOverMaxSizeAndSaysSoUntilTheLimitIsRaised() {
        postKilobytes(1_200, List.of(ALL));
        Term term = Term.begin(store, "leader").orElseThrow();
        sweep(retention(term, 1_000_000L));
        assertThat(ids()).hasSize(1_200);
        assertThat(spaceWarning()).get().asString().contains("is pending or still needed");

        sweep(retention(term, 100_000_000L));
        assertThat(spaceWarning()).isEmpty();
    }

    void postKilobytes(int count, List<Subscriber> to) {
        String body = "\"" + "x".repeat(900) + "\"";
        store.update(tx -> new Outbox(tx)
                .post(
                        IntStream.range(0, count)
                                .mapToObj(i -> new Outbox.NewEvent(
                                        new Event("big-" + i, Event.LANDED, "big", i, NOW, body), to))
                                .toList(),
                        NOW));
    }

    Retention retention(Long maxSize) {
        return retention(Term.begin(store, "leader").orElseThrow(), maxSize);
    }

    private Retention retention(Term term, Long maxSize) {
        return new Retention(term, new StoreSettings(settings.url(), null, null, null, ofDays(7), maxSize), clock);
    }

    void sweep(Retention retention) {
        Config config = Given.config("snowflake: {account: acme, user: u, token: t}\nsubscribers: {all: {stdout: {}}}");
        Instant next;
        do {
            next = retention.step(config);
        } while (!next.isAfter(clock.instant()));
    }

    List<String> ids() {
        return store.read(tx -> tx.handle()
                .select("SELECT id FROM events ORDER BY position")
                .mapTo(String.class)
                .list());
    }

    Optional<String> spaceWarning() {
        return store.read(tx -> new Problems(tx).find(ProblemKind.STORE_SHORT_OF_SPACE, ""))
                .map(Problem::detail);
    }

    @Test
    void aProblemKeepsTheTimeAtWhichItBegan() {
        store.update(tx -> new Problems(tx).set(ProblemKind.UNREACHABLE, "DB", "first", NOW));
        store.update(tx -> new Problems(tx).set(ProblemKind.UNREACHABLE, "DB", "second\0", NOW.plusSeconds(9)));
        assertThat(store.<List<Problem>>read(tx -> new Problems(tx).open()))
                .extracting(Problem::since, Problem::detail)
                .containsExactly(tuple(NOW, "second?"));
    }

    @Test
    void anotherAccountIsRefused() {
        assertThatThrownBy(() -> reopen("other")).hasMessageContaining("belongs to account acme, not other");
        reopen("acme");
    }

    @Test
    void aNewerFormatIsRefused() {
        assertThat(Path.of("src/main/resources/db/migration").toFile().list()).hasSize(Migrations.FORMAT);
        store.update(tx -> tx.handle().execute("UPDATE flyway_schema_history SET version = '99' WHERE version = '1'"));
        assertThatThrownBy(() -> reopen("acme")).hasMessageContaining("has format 99");
    }

    @Test
    void inspectingReadsBesideADaemonAndCreatesNothing(@TempDir Path directory) {
        post("a", 1, ALL);
        try (Store inspected = Store.inspect(settings, "acme").orElseThrow()) {
            assertThat(inspected.<Optional<StoredEvent>>read(tx -> new Events(tx).withId("a-1")))
                    .isPresent();
        }
        assertThat(Store.inspect(newStore(directory), "acme")).isEmpty();
        assertThat(directory).isEmptyDirectory();
    }

    /** Adds delivered events, each with its delivery, in one statement. */
    void addDelivered(int count) {
        String numbers = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < " + count + ") ";
        store.update(tx -> {
            long first = tx.daemon().positions(count + 1);
            tx.handle()
                    .execute(
                            numbers
                                    + "INSERT INTO deliveries (position, event, subscriber, subject, status, by_hand, queued_at)"
                                    + " SELECT ? + i, ? + i, 'all', 'a', 'delivered', FALSE, 0 FROM n",
                            first,
                            first);
        });
    }

    @Test
    void onlyAPauseWithAnEndIsEverOver() {
        Pauses.Paused timed = new Pauses.Paused(Pauses.Kind.SUBSCRIBER, "all");
        Pauses.Pause pause = new Pauses.Pause(NOW, "ana", "it's 🦆", NOW.plusSeconds(60));
        store.update(tx -> {
            tx.pauses().begin(timed, pause);
            tx.pauses().begin(new Pauses.Paused(Pauses.Kind.JOB, "j"), new Pauses.Pause(NOW, "bo", null, null));
        });

        store.update(tx -> {
            assertThat(tx.pauses().of(Pauses.Kind.SUBSCRIBER)).containsValue(pause);
            assertThat(tx.pauses().over(NOW.plusSeconds(59))).isEmpty();
            assertThat(tx.pauses().over(NOW.plusSeconds(60))).containsExactly(timed);
            assertThat(PauseExpiry.end(tx, timed, null, NOW.plusSeconds(60))).isTrue();
            assertThat(tx.pauses().over(NOW.plus(ofDays(1)))).isEmpty();
        });
    }

    @Test
    void onlyANarrowedEventIsMeantForOthers() {
        store.update(tx -> {
            StoredEvent forAll = new Outbox(tx).postByHand(newEvent("a", 1, ALL), NOW);
            StoredEvent narrowed = new Outbox(tx).postByHand(newEvent("a", 2, ALL), NOW);
            new Outbox(tx).narrow(narrowed);
            List<Long> both = List.of(forAll.position(), narrowed.position());

            assertThat(new Deliveries(tx).meantForOthers("all", both)).isEmpty();
            assertThat(new Deliveries(tx).meantForOthers("latest", both)).containsExactly(narrowed.position());
        });
    }

    /** The queries of posting, delivering and status, for an engine to count their work. */
    static void deliverOneAndReport(Tx tx) {
        new Outbox(tx).post(List.of(new Outbox.NewEvent(event("a", 1, NOW), List.of(ALL, LATEST))), NOW);
        new Queues(tx).nextDue("all");
        Delivery head = new Deliveries(tx)
                .at(List.of(new Queues(tx).heads("all", NOW, NOW, 8).get(0).position()))
                .get(0);
        new Queues(tx).hasNewer(head);
        new Queues(tx).backlog("all");
        new Deliveries(tx).deliver(List.of(delivered(head)), NOW);
        new Deliveries(tx).ofEvents(List.of(head.event()));
        new Queues(tx).makeDueNow("all", NOW);
    }

    private void reopen(String account) {
        store.close();
        store = Store.open(settings, account, clock);
    }

    private void post(String subject, long sequence, Subscriber to) {
        store.update(tx -> new Outbox(tx).post(List.of(newEvent(subject, sequence, to)), NOW));
    }

    private void deliver(Delivery delivery) {
        store.update(tx -> new Deliveries(tx).deliver(List.of(delivered(delivery)), NOW));
    }

    private void park(Delivery delivery) {
        store.update(tx -> new Deliveries(tx).park(List.of(failed(delivery)), NOW));
    }

    private void retry(Delivery delivery, Instant dueAt) {
        store.update(tx -> new Deliveries(tx).retry(List.of(new Deliveries.Retry(failed(delivery), dueAt, NOW)), NOW));
    }

    private List<Delivery> heads(Subscriber subscriber) {
        Instant now = clock.instant();
        return store.read(tx -> new Deliveries(tx)
                .at(new Queues(tx)
                        .heads(subscriber.name(), now, now, 99).stream()
                                .map(Queues.Head::position)
                                .toList()));
    }

    private List<String> due(Subscriber subscriber) {
        List<Long> events = heads(subscriber).stream().map(Delivery::event).toList();
        return store.read(tx -> new Events(tx).at(events)).stream()
                .map(stored -> stored.event().id())
                .toList();
    }

    private List<String> stored() {
        return store.read(tx -> new Events(tx).since(Instant.EPOCH, 0, 99)).stream()
                .map(stored -> stored.event().id())
                .toList();
    }

    private List<String> statuses() {
        return store.read(tx -> tx.handle()
                .select("SELECT status FROM deliveries ORDER BY position")
                .mapTo(String.class)
                .list());
    }

    private static EndedAttempt delivered(Delivery delivery) {
        return new EndedAttempt(delivery, new Outcome.Delivered("HTTP"), NOW);
    }

    private static EndedAttempt failed(Delivery delivery) {
        return new EndedAttempt(delivery, new Outcome.Unanswered("HTTP"), NOW);
    }

    private static Outbox.NewEvent newEvent(String subject, long sequence, Subscriber to) {
        return new Outbox.NewEvent(event(subject, sequence, NOW), List.of(to));
    }

    private static Event event(String subject, long sequence, Instant time) {
        return new Event(subject + "-" + sequence, Event.LANDED, subject, sequence, time, "{}");
    }

    private static Subscriber subscriber(String name, CatchUp catchUp) {
        return new Subscriber(name, List.of("*"), Set.of(Subscriber.Kind.LANDED), catchUp, new StdoutDestination());
    }
}
