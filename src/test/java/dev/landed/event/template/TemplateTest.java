package dev.landed.event.template;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.landed.config.Given;
import dev.landed.event.Event;
import dev.landed.event.Events;
import dev.landed.testing.InAWorld;
import dev.landed.trigger.Trigger;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class TemplateTest extends InAWorld {

    @Test
    void valuesGoIntoTheLeavesAndStayText() {
        filled("db.s.side");
        world.clock.advance(Duration.ofMinutes(1));
        filled("db.s.a");
        world.clock.advance(Duration.ofMinutes(1));
        filled("db.s.\"z\"\"$1{{ id }}\"");
        world.configure("""
                triggers: {t: {tables: ['db.s."z""$1{{ id }}"', db.s.a], requires: [db.s.side], labels: {team: ml}}}
                jobs:
                  j:
                    triggers: t
                    worker: {}
                    parameters: {table: "{{table}}", nested: {list: ["{{ data_timestamp }}", 5, 1.5, true, "5", 007, no, ~]}, who: "{{ labels.team }}/{{ key }}"}
                """);
        Event event = world.store()
                .read(tx -> new Events(tx).latest(Long.MAX_VALUE, 1))
                .get(0)
                .event();

        JsonNode filled = world.config()
                .jobs()
                .get(0)
                .parameters()
                .fill(new TemplateValues(event, world.config().triggers().get(0), "K"));

        assertThat(filled.get("table").asText()).isEqualTo("DB.S.\"z\"\"$1{{ id }}\"");
        assertThat(filled.get("nested").toString())
                .isEqualTo("{\"list\":[\"2026-05-07T09:01:00.000Z\",5,1.5,true,\"5\",\"007\",\"no\",null]}");
        assertThat(filled.get("who").asText()).isEqualTo("ml/K");
        assertThatThrownBy(() -> new Template("{{ table }}").fill(new TemplateValues(event, null, "K")))
                .hasMessageStartingWith("Its trigger is removed or frozen");
    }

    @Test
    void asOfIsTheSnapshotsTime() {
        filled("db.s.t");
        world.clock.advance(Duration.ofMinutes(1));
        Trigger trigger = world.configure("triggers: {t: {tables: [db.s.t], snapshot: true}}")
                .config()
                .triggers()
                .get(0);
        Event event = world.store()
                .read(tx -> new Events(tx).latest(Long.MAX_VALUE, 1))
                .get(0)
                .event();

        assertThat(new Template("{{ as_of }}").fill(new TemplateValues(event, trigger, null)))
                .isEqualTo("2026-05-07T09:01:00.000Z");
        assertThat(new Template("{{ as_of }}").problemsWith(Given.trigger("u", trigger.inputs(), Given.DEFAULT_POLICY)))
                .containsExactly("uses {{ as_of }}, but trigger u lacks snapshot: true");
    }

    @Test
    void aNameThatATriggerCannotSupplyIsAProblem() {
        Trigger commits = world.configure("triggers: {t: {tables: [{name: db.s.t, signal: commit}]}}")
                .config()
                .triggers()
                .get(0);

        assertThat(new Template("{{ id }} {{ labels.team }} {{ data_timestamp }}").problemsWith(commits))
                .containsExactly(
                        "uses {{ labels.team }}, but trigger t has no such label",
                        "uses {{ data_timestamp }}, but trigger t has no dynamic table under tables");
    }
}
