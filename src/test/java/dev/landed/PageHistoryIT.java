package dev.landed;

import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.testing.Browser;
import dev.landed.testing.DaemonProcess;
import dev.landed.testing.ShowDaemonOutput;
import dev.landed.testing.World;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.Keys;

/** The status page of a packaged daemon that has {@linkplain PastDays days of history}, in a real browser. */
@Tag("slow")
@ExtendWith(ShowDaemonOutput.class)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class PageHistoryIT {
    /** For the tests that change the days which the others look at. */
    private static final int LATER = Order.DEFAULT + 1;

    @AutoClose
    private static Browser browser;

    @AutoClose
    private static DaemonProcess daemon;

    @AutoClose
    private static World world;

    @BeforeAll
    static void start(@TempDir Path folder) {
        world = new World(folder);
        daemon = PastDays.play(world).launch();
        browser = new Browser();
        daemon.awaitReady();
    }

    @BeforeEach
    void atADesk() {
        browser.resize(1200, 600);
        browser.complaints();
    }

    @Test
    void theCalendarTellsEachDayWithoutColour() {
        open("why?name=orders");

        assertThat(says("export", PastDays.LONG_AGO)).isEqualTo("done");
        assertThat(says("export", PastDays.LONG_AGO.minusDays(1))).isEqualTo("never given");
        assertThat(says("export", PastDays.FAILED)).isEqualTo("failed, needs attention, late");
        assertThat(says("report", PastDays.FAILED)).isEqualTo("owed");
        assertThat(says("export", PastDays.RESTATED)).isEqualTo("done, restated from 1,000 to 1,003 rows");
        assertThat(browser.text(cell("export", PastDays.RESTATED))).contains("Restated", "1,000 → 1,003");
        assertThat(browser.text(cell("export", PastDays.UNCHECKED))).contains("Unchecked");
        assertThat(browser.text(cell("export", PastDays.LATE))).contains("Late");
        assertThat(browser.text(cell("report", PastDays.LATE))).doesNotContain("Late");
        assertThat(browser.find(cell("export", PastDays.FAILED) + " use").getDomAttribute("href"))
                .isEqualTo("#is-failed");
        assertThat(browser.text(".sheet[data-key=export] h3"))
                .contains("9 done, 2 failed", "1 with checks skipped, 1 restated");
        assertThat(browser.complaints()).isEmpty();
    }

    @Test
    void aJobsCalendarPagesBackAndForth() {
        open("why?name=job:sessions");
        List<String> newest = browser.texts("#calendar .line > small");

        browser.find("#calendar [data-key=earlier]").click();
        browser.awaitText("#calendar nav", "Newest");
        assertThat(browser.texts("#calendar .line > small")).hasSize(7).doesNotContainAnyElementsOf(newest);
        assertThat(browser.all("#calendar .cell.done")).hasSizeGreaterThan(4 * 24);

        browser.find("#calendar [data-key=newest]").click();
        browser.awaitText("#calendar", newest.get(newest.size() - 1));
    }

    @Test
    void aCellLeadsToItsRun() {
        follow("export", PastDays.LATE);

        assertThat(browser.text("#job-export")).contains("succeeded", "was 4h 5m late");
        assertThat(browser.all("tr:target")).hasSize(1);
    }

    @Test
    void everyTimeOnAPageIsInItsTriggersZone() {
        for (String page : List.of(
                "why?name=orders&last=7d", "why?name=job:export", "why?name=orders&interval=" + PastDays.LATE)) {
            open(page);
            assertThat((String) browser.evaluate("document.body.innerHTML"))
                    .as(page)
                    .containsPattern("\\d\\d:\\d\\d:\\d\\d CES?T")
                    .doesNotContain("UTC");
        }
        open("why?name=orders");
        assertThat(browser.text("#events")).contains("for " + PastDays.LATE);
        assertThat(browser.texts("#jobs .day")).contains(PastDays.FAILED.toString());
    }

    @Test
    void aFailureShowsPastTheSuccessThatFollowedIt() {
        open("why?name=churn&last=7d");

        assertThat(browser.evaluate("""
            (() => {
              const failure = document.querySelector('[data-key="Job train"] .problem rect');
              failure.scrollIntoView({block: 'center'});
              const box = failure.getBoundingClientRect();
              return document.elementFromPoint(box.x + box.width / 2, box.y + 2) === failure;
            })()""")).isEqualTo(true);
        assertThat(browser.text("#picture .legend")).contains("failed");
    }

    @Test
    void aFrozenTeamIsCountedAndOfferedNothing() {
        open("");
        assertThat(browser.all("#subjects tbody tr")).hasSize(5);
        assertThat(browser.text("#verdict")).contains("5 subjects of 5 triggers");
        assertThat(browser.text("#subjects [data-key=ml-own]")).contains("Frozen until its team's files are fixed");

        open("why?name=ml-own");
        assertThat(browser.text("#events h2")).isEqualTo("Events");
        assertThat(browser.text("#events")).contains("ml-log");
        assertThat(browser.all("main button")).isEmpty();
    }

    @Test
    void aSubscriberThatWasRemovedIsOfferedNoRedelivery() {
        open("why?name=clicks&events=all");

        assertThat(browser.all("#events [data-key=retired]")).isNotEmpty();
        assertThat(browser.all("#events [data-key=retired] button")).isEmpty();
        assertThat(browser.all("#events [data-key=console] button")).isNotEmpty();
    }

    @Test
    void everyCalendarFitsAPhone() {
        browser.resize(360, 740);
        for (String page : List.of("orders", "clicks", "finance", "job:export", "orders&interval=" + PastDays.FAILED)) {
            open("why?name=" + page);
            assertThat(browser.all(".cell, #job-export")).as(page).isNotEmpty();
            assertThat(
                            browser.evaluate(
                                    "[document.documentElement, ...document.querySelectorAll('.cell')].filter(one => one.scrollWidth > one.clientWidth).length"))
                    .as(page)
                    .isEqualTo(0L);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            why?name=orders&through=yesterday   | through must be a date
            why?name=orders&interval=2999-01-01 | No interval of orders that has ended starts at 2999-01-01.
            why?name=clicks&interval=2025-01-01 | Give a time.
            why?name=churn&interval=2025-01-01  | has no cutoff
            """)
    void aBadAddressIsExplained(String address, String explanation) {
        open(address);
        assertThat(browser.text("#refusal")).contains(explanation);
    }

    @Test
    void aCancelSaysSoIfTheRunWasClaimedWhileItsQuestionWasOpen() {
        open("why?name=job:score");
        browser.ask("#runs", "Cancel run");
        work("score", "running");

        browser.press(Keys.TAB, Keys.ENTER);

        browser.awaitText("#toast", "The run is running. local asked to cancel it");
        browser.awaitText("#timeline", "cancel churn by local");
    }

    @Test
    void theOverviewDismissesAProblemOnceGivenAReason() {
        open("why?name=churn");
        browser.awaitText("#jobs [data-key=train]", "waiting");
        work("train", "failed");
        open("");
        String problem = "#problems [data-key='Job train of churn has failed']";
        browser.ask(problem, "Dismiss");

        browser.press(Keys.ENTER);
        assertThat(browser.find("dialog").isDisplayed()).isTrue();
        browser.press("<b>not needed</b>", Keys.ENTER);

        browser.await().until(() -> browser.all(problem).isEmpty());
        open("why?name=job:train");
        assertThat(browser.text("#timeline")).contains("dismiss churn by local", "<b>not needed</b>");
    }

    @Test
    @Order(LATER)
    void aFailedDayIsRetried() {
        follow("export", PastDays.FAILED);
        assertThat(browser.text("#problems")).contains("Job export failed for orders (" + PastDays.FAILED + ")");

        browser.confirm("#job-export", "Retry");

        browser.awaitText("#toast", "The run is waiting.");
        browser.awaitText("#job-export", "attempt 2");
    }

    @Test
    @Order(LATER)
    void oneOfTwoFailedDaysIsDismissed() {
        follow("export", PastDays.FAILED_TOO);
        browser.ask("#job-export", "Dismiss");
        browser.press("a holiday", Keys.ENTER);

        browser.awaitText("#job-export .standing", "dismissed");
        assertThat(browser.all("#problems")).isEmpty();
        open("why?name=orders");
        assertThat(says("report", PastDays.FAILED_TOO)).isEqualTo("dismissed");
        assertThat(says("export", PastDays.FAILED)).contains("needs attention");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 3})
    @Order(LATER)
    void aDayWithNoRunIsBackfilled(int daysBeforeTheRecord) {
        LocalDate day = PastDays.LONG_AGO.minusDays(daysBeforeTheRecord);
        follow("export", day);
        assertThat(browser.text("#job-export")).contains("It has had no run, or none is still kept.");

        browser.confirm("#job-export", "Backfill");

        browser.awaitText("#toast", "The backfill of " + day + " is queued.");
        browser.awaitText("#job-export", day + ", backfill");
        assertThat(browser.all("#job-report .run")).isEmpty();
        // With as_of, a further backfill would wait until this one had started.
        daemon.run("dismiss", "orders", "--from", day.toString(), "--through", day.toString(), "--reason", "a test")
                .orThrow();
    }

    private static void open(String page) {
        browser.open(daemon.url() + "/" + page);
    }

    private static void follow(String job, LocalDate day) {
        open("why?name=orders");
        browser.find(cell(job, day)).click();
        browser.awaitText("h1", day.toString());
    }

    private static String cell(String job, LocalDate day) {
        return ".sheet[data-key=" + job + "] [aria-label^='" + day + "']";
    }

    private static String says(String job, LocalDate day) {
        return browser.find(cell(job, day)).getAccessibleName().replace(day + ": ", "");
    }

    private static void work(String job, String state) {
        Map<?, ?> claim = (Map<?, ?>) browser.post("runs/claim", "{job: '" + job + "', worker: 'gpu', wait: 20}");
        browser.post(
                "runs/report",
                "{job: '%s', event: '%s', key: '%s', state: '%s'}"
                        .formatted(job, claim.get("event"), claim.get("key"), state));
    }
}
