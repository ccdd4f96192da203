package dev.landed.config;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TimeSectionTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            timezone: Berlin                                          | timezone: 'Berlin' is not an IANA time zone. Did you mean Europe/Berlin?
            timezone: "+01:00"                                        | timezone: '+01:00' is not an IANA time zone
            timezone: america/newyork                                 | Did you mean America/New_York?
            timezone: utc                                             | Did you mean UTC?
            timezone: GMT+8                                           | time zone. Write a name such as
            timezone: UTC+8                                           | time zone. Write a name such as
            timezone: CST                                             | time zone. Write a name such as
            timezone: WEST                                            | time zone. Write a name such as
            timezone: Asia/Delhi                                      | time zone. Write a name such as
            window: nights                                            | is not a window
            window: 22:00-25:00                                       | has a time of day that does not exist
            window: 08:00-08:00                                       | could never fire
            window: 24:00-24:00                                       | opens at 24:00
            window: Mon-Fry 08:00-18:00                               | has a day that is not one of
            window: []                                                | triggers.t.window
            cutoff: 6am                                               | cutoff: '6am' is neither a time of day
            cutoff: "0 0 6 * * *"                                     | nor five cron fields
            cutoff: "61 * * * *"                                      | is not valid cron
            cutoff: "*/0 * * * *"                                     | is not valid cron
            cutoff: "0 22-2 * * *"                                    | is not valid cron
            cutoff: "@reboot"                                         | nor one of @hourly
            cutoff: "CRON_TZ=Asia/Tokyo 0 6 * * *"                    | under the key timezone
            cutoff: "*/90 * * * *"                                    | is not valid cron
            cutoff: "0 6 15-L * *"                                    | is not valid cron
            cutoff: "0 6 31W * *"                                     | is not valid cron
            cutoff: "0 6 * * L"                                       | is not valid cron
            cutoff: "0 6 1-7 * MON#1"                                 | schedulers disagree
            cutoff: "0 0 30 2 *", deadline: 1h                        | names a day that never comes
            deadline: "07:00"                                         | deadline: needs cutoff
            cutoff: "06:00", deadline: soon                           | nor a duration
            cutoff: "06:00", deadline: 0s                             | must be longer than zero
            cutoff: "06:00", deadline: "22:00", window: 22:00-04:00   | deadline: can never be met
            cutoff: "0 * * * SAT", deadline: 1h, window: Mon-Fri 8:00-18:00 | deadline: can never be met
            """)
    void aBadRuleIsRefusedWithItsOneCause(String keys, String problem) {
        assertThat(new Yaml(folder).problems("triggers: {t: {tables: a.b.c, " + keys + "}}"))
                .singleElement()
                .asString()
                .contains(problem);
    }

    @Test
    void aCutoffNeedsDataTimestampsAndAJobsDeadlineNeedsCutoffs() {
        assertThat(new Yaml(folder).problems("""
                triggers:
                  commit: {tables: [{name: a.b.c, signal: commit}], cutoff: "06:00"}
                  required: {tables: a.b.d, requires: [{name: a.b.c, signal: commit}], cutoff: "06:00", window: 22:00-23:00}
                  plain: {tables: a.b.d}
                jobs:
                  score: {triggers: [required, plain], deadline: 2h, worker: {}}
                  dated: {triggers: plain, airflow: {url: "https://airflow.test", dag: d, token: t, logical-date: "{{ cutoff }}"}}
                """))
                .satisfiesExactly(
                        problem -> assertThat(problem)
                                .startsWith("triggers.commit.cutoff: does not go with signal: commit"),
                        problem -> assertThat(problem).endsWith("there is none on plain"),
                        problem -> assertThat(problem).contains("the window of trigger required is never open"),
                        problem -> assertThat(problem).endsWith("uses {{ cutoff }}, but trigger plain has no cutoff"));
    }

    @Test
    void checkShowsWhatComesNextAcrossAClockChange() {
        ConfigReport report = new Yaml(folder).report(Yaml.with("""
                triggers:
                  t:
                    tables: a.b.c
                    timezone: Europe/Berlin
                    window: [Mon-Fri 22:00-06:00, "Sat,Sun 00:00-24:00"]
                    cutoff: 02:30
                    deadline: 04:00
                jobs: {score: {triggers: t, deadline: 3h, worker: {}}}
                """));

        assertThat(report.times().stream().map(preview -> preview.what() + ": " + String.join(", ", preview.next())))
                .containsExactly(
                        "windows: Fri 2026-03-27 22:00 CET to Mon 2026-03-30 00:00 CEST, Mon 2026-03-30 22:00 CEST to Tue 2026-03-31 06:00 CEST, Tue 2026-03-31 22:00 CEST to Wed 2026-04-01 06:00 CEST",
                        "ticks: Sat 2026-03-28 02:30 CET, Sun 2026-03-29 03:00 CEST, Mon 2026-03-30 02:30 CEST",
                        "deadlines: Sat 2026-03-28 04:00 CET, Sun 2026-03-29 04:30 CEST, Mon 2026-03-30 04:00 CEST",
                        "deadlines of score: Sat 2026-03-28 05:30 CET, Sun 2026-03-29 06:00 CEST, Mon 2026-03-30 05:30 CEST");
    }

    @Test
    void aZoneWhoseSignMisleadsIsWarnedOf() {
        assertThat(new Yaml(folder)
                        .report(Yaml.with("triggers: {t: {tables: a.b.c, timezone: Etc/GMT+8}}"))
                        .warnings())
                .singleElement()
                .asString()
                .contains("is UTC-08:00");
    }
}
