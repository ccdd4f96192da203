package dev.landed;

import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.testing.Ingress;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/** The tests of the page's buttons. {@link PageIT} inherits them, so that all share one daemon and one browser. */
abstract class PageActions extends InABrowser {
    @Test
    void anOperatorPausesAndResumesATriggerUnderAPathPrefix() throws IOException {
        try (Ingress ingress = new Ingress(daemon)) {
            browser.open(signedIn(ingress.url(), OPERATOR) + "?q=churn");
            browser.find("#subjects tbody a").click();
            browser.awaitText("h1", "churn");

            tabTo("Pause trigger");
            browser.press(Keys.ENTER, Keys.TAB, Keys.ENTER);
            browser.awaitText(".summary", "paused by oncall");
            account.simulator().table("ml.features.churn").refresh();
            account.awaitReadBy(daemon);
            assertThat(idsOf("churn")).hasSize(1);

            assertThat(browser.focused().getText()).isEqualTo("Resume trigger");
            browser.press(Keys.ENTER, Keys.TAB, Keys.ENTER);
            // The update that follows the action is enough.
            browser.await()
                    .until(() -> browser.text("#toast").contains("resumed")
                            && browser.evaluate("acting").equals(false));
            assertThat(browser.text("#answer .heading"))
                    .contains("Pause trigger")
                    .doesNotContain("paused");
            browser.await().untilAsserted(() -> assertThat(idsOf("churn")).hasSize(2));
            browser.awaitText("#timeline", "resume trigger churn by oncall");
            assertThat(browser.url()).contains("/teams/data/landed/why");
            assertThat(browser.complaints()).isEmpty();
            browser.open("about:blank");
        }
    }

    @Test
    void aRedeliverySaysWhichEventAndHitsTheOneAimedAtWhileTheListGrows() {
        String subject = "gold/SHOP.GOLD.T1";
        String id = idsOf(subject).get(0);
        open("why?name=" + subject);
        browser.await().untilAsserted(() -> browser.pointAt(browser.find("#events [data-key=redeliver]")));

        account.simulator().table("shop.gold.t1").refresh();
        browser.await()
                .until(() -> browser.all("#events tbody tr").size() == 2
                        && idsOf(subject).size() == 2);
        browser.click();

        assertThat(browser.text("dialog"))
                .contains("Redeliver the event of " + subject, "to trainer?", "the same id, " + id);
        assertThat(idsOf(subject)).hasSize(2);
        browser.find("#confirm-yes").click();
        browser.awaitText("#events", "by hand");
        browser.await()
                .untilAsserted(() -> assertThat(idsOf(subject)).hasSize(3).endsWith(id));
    }

    @Test
    void denseEventsAreAVisibleBandOnAPhone() {
        browser.resize(360, 740);
        open("why?name=gold/shop.gold.t3&last=1h");

        browser.evaluate("""
            (async ({post, body}) => {
              for (let i = 0; i < 20; i++) await send({post, body});
              await update();
            })(document.querySelector('[data-key=rerun]').dataset)""");

        browser.await()
                .untilAsserted(
                        () -> assertThat(browser.find(".band.delivered line").getCssValue("stroke"))
                                .isEqualTo(browser.find(".legend .delivered").getCssValue("fill")));
        assertThat(browser.find(".legend .delivered").getCssValue("stroke")).isEqualTo("none");
    }

    @Test
    void aRerunHappensOnlyOnceConfirmed() {
        open("why?name=orders");

        browser.find("[data-key=rerun]").click();
        assertThat(browser.text("dialog")).contains("new id");
        assertThat(browser.focused().getText()).isEqualTo("Go back");
        browser.press(Keys.ENTER);
        browser.find("[data-key=rerun]").click();
        browser.find("#confirm-yes").click();

        browser.awaitText("#timeline", "rerun by oncall");
        assertThat(browser.all("#events tbody tr")).hasSize(2);
        browser.await()
                .untilAsserted(() -> assertThat(idsOf("orders")).hasSize(2).doesNotHaveDuplicates());
    }

    @Test
    void anOperatorFiresPastAFailedCheckAndThenRetriesPausesAndCancelsItsJob() {
        open("why?name=scoring");
        browser.awaitText(".milestones [data-key=Checks]", "1 failed");
        assertThat(browser.text("#checks")).contains("1 failure", "IS NULL");

        confirm("Check again");
        browser.awaitText("#toast.failed", "scoring did not fire, because it is held as check-failed");
        confirm("Fire anyway");
        browser.awaitText("#toast", "Made r-");
        browser.awaitText("#events", "checks skipped");

        browser.evaluate("""
            (async () => {
              const post = (path, body) => fetch(address('api/v1/runs/' + path), {
                method: 'POST', headers: {'Content-Type': 'application/json'}, body: JSON.stringify({job: 'score', ...body})});
              const {event, key} = await (await post('claim', {worker: 'gpu', wait: 20})).json();
              await post('report', {event, key, state: 'running'});
              await post('report', {event, key, state: 'failed', message: '%s', url: 'javascript:alert(1)'});
              await update();
            })()""".formatted(HOSTILE));
        browser.awaitText("#jobs", HOSTILE);
        assertThat(browser.text("#answer")).contains("Job score failed", HOSTILE);
        assertThat(browser.all("main img, main [href^=javascript]")).isEmpty();

        confirm("Pause job");
        confirm("Retry");
        browser.awaitText("#jobs", "paused by oncall");
        assertThat(browser.text("#jobs")).contains("attempt 2");
        confirm("Cancel run");
        confirm("Resume job");
        browser.awaitText("#timeline", "resume job score by oncall");
        assertThat(browser.text(".milestones [data-key='Job score']")).contains("cancelled");
        assertThat(browser.complaints()).isEmpty();
    }

    private static void confirm(String label) {
        browser.confirm("main", label);
    }

    @Test
    void aButtonThatAColleagueHasTurnedUnderThePointerAsksFirst() {
        open("why?name=gold/shop.gold.t5");
        browser.pointAt(browser.find("#answer [data-key=toggle]"));
        browser.post("pause", "{kind: 'trigger', name: 'gold'}");
        browser.awaitText("#answer .buttons", "Resume trigger");

        browser.click();

        assertThat(browser.text("dialog"))
                .contains("Resume trigger gold?", "every subject of gold, not only this table's");
        assertThat(browser.text("h1")).contains("paused");
        browser.post("resume", "{kind: 'trigger', name: 'gold'}");
        browser.find("#confirm-yes").click();
        browser.awaitText("#toast", "gold was not paused.");
    }

    @Test
    void enterPressedTwiceDoesNothing() {
        open("why?name=orders");
        browser.ask("#answer", "Pause trigger");
        browser.press(Keys.ENTER);

        browser.await().until(() -> browser.evaluate("acting").equals(false));
        open("why?name=orders");
        assertThat(browser.text("main")).doesNotContain("pause trigger orders");
    }

    @Test
    void aSlowActionShowsThatItIsUnderWay() {
        open("why?name=gold/shop.gold.t6");
        browser.ask("#events", "Redeliver");
        daemon.freeze();
        try {
            browser.press(Keys.TAB, Keys.ENTER);
            browser.awaitText("#toast", "Waiting for Landed to answer");
            assertThat(browser.texts("button[aria-busy]")).containsExactly("Redeliver");
        } finally {
            daemon.thaw();
        }
        browser.awaitText("#toast", "Queued 1 event for trainer again.");
        assertThat(browser.all("button[aria-busy]")).isEmpty();
    }

    @Test
    void aTappedButtonDoesNotHoldThePageInPlace() {
        browser.resize(360, 740);
        open("why?name=gold/shop.gold.t7");
        // The updates wait, the tap opens no question, and the page gets a notice that the next update takes away.
        browser.evaluate("""
            (clearTimeout(timer), document.addEventListener('click', event => event.stopPropagation(), true),
             document.getElementById('live').prepend(Object.assign(document.createElement('p'), {id: 'gone', innerText: 'A problem'})))""");
        // A touch screen leaves :hover on what was tapped. Here a resting mouse does that for it.
        browser.pointAt(browser.find("#answer [data-key=toggle]"));
        browser.tap(browser.find("#answer [data-key=toggle]"));
        assertThat(browser.all("main button:hover")).hasSize(1);

        browser.evaluate("update()");

        assertThat(browser.all("#gone")).isEmpty();
        assertThat(browser.evaluate("[scrollY, document.querySelector('main').style.marginTop].join()"))
                .isEqualTo("0,");
    }

    @Test
    void aViewerIsOfferedNoActions() throws IOException {
        // A browser remembers one password per origin, so the viewer comes through another.
        try (Ingress ingress = new Ingress(daemon)) {
            for (String page : List.of("", "why?name=reports", "why?name=gold", "why?name=scoring")) {
                open(page);
                assertThat(browser.all("main button")).isNotEmpty();

                browser.open(signedIn(ingress.url(), VIEWER) + page);
                assertThat(browser.text("#subscribers")).contains("trainer");
                assertThat(browser.all("main button")).isEmpty();
            }
        }
    }
}
