package dev.landed.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.landed.job.Job;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JobSectionTest {
    private static final String START = """
            snowflake: {account: acme, user: LANDED, token: t}
            triggers: {t: {tables: a.b.c, labels: {team: ml}}, u: {tables: a.b.d}}
            """;

    @Test
    void aJobIsEnoughWithoutASubscriber() {
        Job job = Given.config(START + "jobs: {train: {triggers: t, worker: {}}}")
                .jobs()
                .get(0);

        assertThat(Stream.of(1, 2, 3, 7, 100).map(job::delayAfter).map(Duration::toMinutes))
                .containsExactly(1L, 2L, 4L, 60L, 60L);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a: {worker: {}}                                                                              | jobs.a.triggers: is required
            a: {triggers: t}                                                                             | needs exactly one of
            a: {triggers: t, after: trian, worker: {}}, train: {triggers: t, worker: {}}                 | Did you mean train?
            a: {triggers: t, after: b, worker: {}}, b: {triggers: t, after: a, worker: {}}               | makes a cycle: a after b after a
            a: {triggers: t, after: a, worker: {}}                                                       | makes a cycle: a after a
            a: {triggers: [t, u], after: b, worker: {}}, b: {triggers: t, worker: {}}                    | never runs for u
            a: {triggers: t, catch-up: all, after: b, worker: {}}, b: {triggers: t, worker: {}}          | may skip events
            a: {triggers: t, attempts: 2, external: {}}                                                  | jobs.a.attempts: does not go with external
            a: {triggers: t, worker: {}, parameters: {x: "{{ subjetc }}"}}                               | Did you mean subject?
            console: {triggers: t, worker: {}}                                                           | appears twice
            """)
    void aBadJobIsRefusedWithItsCause(String jobs, String problem) {
        assertThatThrownBy(() -> Given.config(START + "subscribers: {console: {stdout: {}}}\njobs: {" + jobs + "}"))
                .hasMessageContaining(problem);
    }
}
