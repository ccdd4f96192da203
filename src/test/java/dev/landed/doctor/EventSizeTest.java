package dev.landed.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.demo.Ports;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class EventSizeTest extends DoctorFixture {

    @Test
    void aTriggerWhoseEventKafkaWouldRefuseGetsAWarning() {
        List<String> tables =
                IntStream.range(0, 6_000).mapToObj(i -> "shop.gold.t" + i).toList();
        tables.forEach(table -> snowflake.create(table).refresh());
        triggers = "huge: {tables: " + tables + "}, large: {tables: " + tables.subList(0, 4_000) + "}";
        subscribers = "bus: {kafka: {topic: t}}, console: {stdout: {}}";
        more = "kafka: {bootstrap.servers: '127.0.0.1:" + Ports.free() + "', request.timeout.ms: 100}";

        assertThat(complaints())
                .filteredOn(check ->
                        check.status() == Check.Status.WARNING && check.name().equals("subscriber"))
                .singleElement()
                .satisfies(check -> assertThat(check.message()).contains("An event of huge", "bus", "at most 1048 kB"));
    }
}
