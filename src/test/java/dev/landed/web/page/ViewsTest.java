package dev.landed.web.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.base.time.Durations;
import dev.landed.explain.Asking;
import dev.landed.explain.EventPage;
import dev.landed.explain.EventReport;
import dev.landed.explain.SubjectQuery;
import dev.landed.simulator.Fault;
import dev.landed.simulator.SimulatedTable;
import dev.landed.testing.Receiver;
import dev.landed.testing.Reply;
import dev.landed.testing.World;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What the page's views make of a real store. */
class ViewsTest extends Asking {
    @AutoClose
    private final Receiver receiver = Receiver.start();

    private SimulatedTable table;

    @BeforeEach
    void createTable() {
        table = filled("db.s.t").alter("target_lag", "1 minute");
    }

    @Test
    void supersededEventsAreNotDeliveredOnes() {
        receiver.answer(Reply.status(503));
        world.configure(JOB
                + hook(receiver)
                        .replace("hook: {webhook", "hook: {catch-up: latest, webhook")
                        .replace("after: 1m", "after: 1h"));
        refresh(table, 2);

        assertThat(events(view("1m")).marks())
                .extracting(Track.Mark::style)
                .containsExactly("superseded", "superseded", "pending");
        assertThat(events(view("1m")).words()).startsWith("3 events: 2 superseded, 1 pending.");
        assertThat(Formats.symbol(
                        view("1m").events().events().get(1).deliveries().get(0)))
                .isEqualTo("neutral");
    }

    @Test
    void anEventThatWasSentToNobodyIsNotADeliveredOne() {
        world.configure(JOB + "\nsubscribers: {console: {stdout: {}, events: [health]}}");

        assertThat(events(view("1m")).words()).startsWith("1 event: 1 unsent.");
        assertThat(overview().status().problems())
                .as("wait and Client need no subscriber")
                .isEmpty();
    }

    @Test
    void denseEventsMergeIntoABandAndAllOfThemCanBePaged() {
        world.configure(JOB);
        refresh(table, 104);

        assertThat(events(view("1h")).marks()).singleElement().satisfies(band -> {
            assertThat(band.span()).isEqualTo(new Span(56, 44));
            assertThat(band.title()).startsWith("100 events from");
        });
        EventPage first = view("1h").history();
        assertThat(new WhyView(why("job"), first, List.of(), null, first, null, null)
                        .events()
                        .older())
                .isEqualTo("why?before=" + first.next() + "&events=all&name=job#events");
        EventList last = new WhyView(
                        why("job"),
                        first,
                        List.of(),
                        null,
                        explanations().events("job", first.next(), 100),
                        first.next(),
                        null)
                .events();
        assertThat(last.events())
                .hasSize(5)
                .last()
                .extracting(EventReport::reason)
                .isEqualTo("first-run");
        assertThat(last.older()).isNull();
    }

    @Test
    void landedsAbsenceIsHatchedAndNotCountedAsLag() {
        world.configure(JOB);
        refresh(table, 2);
        world.clock.advance(Duration.ofSeconds(110));
        table.refresh();
        world.clock.advance(Duration.ofSeconds(10));
        world.restart();

        Picture picture = view("5m").picture();

        assertThat(picture.away()).containsExactly(new Span(60, 40));
        assertThat(picture.lanes().get(0).lag().peak()).isLessThan(Duration.ofMinutes(1));
    }

    @Test
    void anOutageOfSnowflakeThatHasEndedIsHatchedToo() {
        world.configure(JOB);
        refresh(table, 2);
        snowflake.inject(Fault.error(630));
        refresh(table, 8);
        snowflake.heal();
        refresh(table, 6);

        Lane lane = view("5m").picture().lanes().get(0);

        assertThat(lane.unknown()).anySatisfy(span -> assertThat(span.width()).isGreaterThan(40));
        assertThat(lane.lag().peak()).isLessThan(Duration.ofMinutes(1));
    }

    @Test
    void noNumberOfActionsEmptiesTheHolds() {
        world.configure(JOB).read();
        table.revoke();
        world.read().read();
        String id = why("job").events().get(0).id();
        for (int i = 0; i < 62; i++) {
            world.actions().redeliveries("console", null, "ana").one(id);
        }

        assertThat(view("5m").picture().tracks().get(0).stretches())
                .extracting(Track.Stretch::text)
                .containsExactly("waiting", "not-visible");
    }

    @Test
    void aRerunIsNotTheLastEvent() {
        world.configure(JOB).read().actions().rerun(why("job").events().get(0).id(), List.of(), false, "ana");

        assertThat(view("1m").lastEvent().time())
                .isEqualTo(overview()
                        .subjects(SubjectQuery.first(1))
                        .subjects()
                        .get(0)
                        .lastEventAt());
        assertThat(view("1m").rerunSince().time()).isEqualTo(World.at("09:00:15"));
    }

    @Test
    void aFailingSubscriberLinksToWhatItHasMissed() {
        receiver.answer(Reply.status(503));
        world.configure(JOB + hook(receiver));

        assertThat(overview().status().problems()).extracting(Links::link).containsExactly("subscriber?name=hook");
    }

    @Test
    void theWordsArePlain() {
        world.configure(
                "triggers: {job: {tables: [{name: db.s.t, max-age: 1m}]}}\nsubscribers: {console: {stdout: {}}}");
        table.suspend();
        world.jump(Duration.ofMinutes(2));
        assertThat(Remark.of(view("1m").answer().get(0), Formats.UTC).words())
                .startsWith("DB.S.T has data as of May 7 09:00:00 UTC (2m ago)");
        assertThat(why("job").notes()).anySatisfy(note -> assertThat(note).startsWith("DB.S.T is suspended."));

        table.resume();
        refresh(table, 1);
        assertThat(why("db.s.t").events()).extracting(EventReport::what).contains("suspended", "no longer suspended");

        assertThat(Formats.due(World.START, World.START.plusSeconds(48)))
                .isEqualTo("It is due, and waits for its turn.");
        assertThat(Formats.due(World.START.plusSeconds(48), World.START)).isEqualTo("The next attempt is in 48s.");
        assertThat(new Filter("orders", "paused", "gold", 0).nothingFound())
                .isEqualTo("No subject of gold is listed under “paused” and matches “orders”.");
    }

    private WhyView view(String length) {
        return new WhyView(
                why("job"),
                explanations().events("job", null, WhyView.EVENTS_READ),
                List.of(),
                Durations.parse(length),
                null,
                null,
                null);
    }

    private static Track events(WhyView view) {
        return view.picture().tracks().get(1);
    }
}
