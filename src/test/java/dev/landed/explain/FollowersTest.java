package dev.landed.explain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.base.Refusal;
import dev.landed.simulator.SimulatedTable;
import dev.landed.testing.World;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FollowersTest extends Asking {
    private static final String TRIGGERS = "triggers: {a: {tables: [db.s.a]}, b: {tables: [db.s.b]}}\n";
    private static final Duration WAIT = WaitingRequests.LONGEST_WAIT;

    private final List<Runnable> queued = new ArrayList<>();
    private SimulatedTable a;
    private SimulatedTable b;
    private WaitingRequests waiting;

    @BeforeEach
    void twoTables() {
        a = filled("db.s.a");
        b = filled("db.s.b");
        waiting = new WaitingRequests(world.clock);
    }

    @Test
    void pagesGiveEveryEventOnceAndOldestFirst() {
        world.configure(TRIGGERS);
        refresh(a, 3);

        List<String> ids = new ArrayList<>();
        for (EventPage page = ask(0, null, 2); !page.events().isEmpty(); page = ask(page.next(), page.nextTime(), 2)) {
            assertThat(page.gap()).isNull();
            ids.addAll(ids(page));
        }

        assertThat(ids).hasSize(5).isEqualTo(world.landed("/id"));
    }

    @Test
    void aFollowerOfOneTriggerWaitsThroughAnothersEvents() {
        world.configure(TRIGGERS);
        Followers followers = followers();
        long now = followers.fromNow("b").next();
        CompletableFuture<EventPage> answer =
                followers.follow(new Followers.Query("b", now, null, 9), Duration.ofMinutes(1));

        refresh(a, 1);
        answerAll();
        assertThat(answer).isNotDone();
        refresh(b, 1);
        answerAll();

        assertThat(ids(answer.getNow(null))).containsExactly(world.landed("/id").get(3));
        assertRefused(() -> followers.fromNow("bb"), Refusal.Kind.UNKNOWN, "no trigger named bb");
    }

    @Test
    void aWaitThatRunsOutGivesThePositionPastOthersEvents() {
        world.configure(TRIGGERS);
        Followers followers = followers();
        CompletableFuture<EventPage> answer = followers.follow(
                new Followers.Query("b", followers.fromNow(null).next(), null, 9), WAIT);

        refresh(a, 1);
        answerAll();
        world.jump(WAIT);
        answerAll();

        assertThat(answer.getNow(null).events()).isEmpty();
        assertThat(answer.getNow(null).next()).isEqualTo(followers.fromNow(null).next());
    }

    @Test
    void theLoopThatAnswersClaimsReadsNoFollowersPage() {
        world.configure(TRIGGERS);
        Followers followers = followers();
        Followers.Query query =
                new Followers.Query(null, followers.fromNow(null).next(), null, 9);
        List<CompletableFuture<EventPage>> answers = IntStream.range(0, 50)
                .mapToObj(i -> followers.follow(query, WAIT))
                .toList();
        answers.get(0).cancel(false);

        refresh(a, 1);
        waiting.step();
        assertThat(answers.subList(1, 50)).noneMatch(CompletableFuture::isDone);
        answerAll();

        assertThat(answers.subList(1, 50))
                .allSatisfy(answer -> assertThat(answer.getNow(null).events()).hasSize(1));
    }

    @Test
    void aGapIsToldExactlyToThoseWhoWereBeforeARemovedEvent() {
        world.configure(TRIGGERS + "store: {retention: 1h}");
        refresh(b, 2);
        List<Long> before = positions(ask(0, null, 9));
        Instant removedAt = ask(before.get(1), null, 1).nextTime();

        // Each subject's newest event stays: the first of a, and the last of b.
        world.jump(Duration.ofHours(2));

        assertThat(positions(ask(0, null, 9))).startsWith(before.get(0), before.get(3));
        assertThat(ask(before.get(0), null, 9).gap()).isEqualTo(EventPage.Gap.RETENTION);
        assertThat(ask(before.get(2) - 1, null, 9).gap()).isEqualTo(EventPage.Gap.RETENTION);
        assertThat(ask(before.get(2), removedAt, 9).gap()).isNull();
        world.restart();
        EventPage first = ask(0, null, 9);
        assertThat(first.gap()).isEqualTo(EventPage.Gap.RETENTION);
        assertThat(ask(first.next(), first.nextTime(), 9).gap()).isNull();
    }

    @Test
    void aRestoreIsNoticedAlsoOnceTheStoreHasGivenOutThePositionAgain(@TempDir Path folder) throws Exception {
        world.configure(TRIGGERS);
        Path backup = folder.resolve("backup.db");
        world.sql("VACUUM INTO '" + backup + "'");
        refresh(a, 3);
        EventPage last = ask(0, null, 9);

        world.clock.advance(World.INTERVAL);
        world.configure(TRIGGERS + "store: {url: 'jdbc:sqlite:" + backup + "'}").restart();

        assertThat(ask(last.next(), null, 9).gap()).isEqualTo(EventPage.Gap.RESTORED);
        assertThat(ask(last.next(), null, 9).events()).hasSize(3);
        refresh(b, 5);
        assertThat(followers().fromNow(null).next()).isGreaterThan(last.next());
        EventPage resumed = ask(last.next(), last.nextTime(), 9);
        assertThat(resumed.gap()).isEqualTo(EventPage.Gap.RESTORED);
        assertThat(ids(resumed)).hasSize(6).isEqualTo(world.landed("/id").subList(5, 11));
        assertThat(ask(resumed.next(), resumed.nextTime(), 9).gap()).isNull();
    }

    private Followers followers() {
        return new Followers(world.store(), world::config, world.clock, waiting, queued::add);
    }

    private EventPage ask(long after, Instant afterTime, int limit) {
        return followers()
                .follow(new Followers.Query(null, after, afterTime, limit), Duration.ZERO)
                .getNow(null);
    }

    private void answerAll() {
        waiting.step();
        while (!queued.isEmpty()) {
            queued.remove(0).run();
        }
    }

    private static List<String> ids(EventPage page) {
        return page.events().stream().map(EventReport::id).toList();
    }

    private static List<Long> positions(EventPage page) {
        return page.events().stream().map(EventReport::position).toList();
    }
}
