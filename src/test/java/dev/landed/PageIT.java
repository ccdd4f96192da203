package dev.landed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.landed.simulator.Fault;
import java.util.List;
import org.assertj.core.api.InstanceOfAssertFactories;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;

/** The status page of the packaged daemon, in a real browser. Each test that changes something has a trigger of its own. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class PageIT extends PageActions {

    @Test
    void problemsComeFirstInWords() {
        open("");

        browser.awaitText("#problems", "Subscriber broken is failing");
        assertThat(browser.text("h1")).endsWith("and 1 subscriber need attention");
        assertThat(browser.text("#problems"))
                .contains("ML.FEATURES.ORDER is not visible", "Did you mean ML.FEATURES.ORDERS?");
        assertThat(subjects()).first().isEqualTo("misspelt");
        assertThat(browser.text("#subscribers [data-key=broken]")).contains("failing", "1 pending");

        browser.find("#problems a[href^=subscriber]").click();
        browser.awaitText("#events", "reports");
        assertThat(browser.complaints()).isEmpty();
    }

    @Test
    void anEventThatHasNotArrivedLeadsTheAnswerAndShowsItsAttempts() {
        open("why?name=reports");

        browser.awaitText(".summary", "has not reached broken");
        assertThat(browser.all("#picture .lane .pending")).hasSize(1);
        browser.all("#events summary").forEach(WebElement::click);
        assertThat(browser.text("#events")).containsPattern("UTC failed .*503").contains("UTC succeeded");
    }

    @Test
    void aTableNamedWithHtmlStaysTextAndCanBeFollowed() {
        open("?q=onerror");
        assertThat(subjects()).containsExactly("gold/" + MARKUP);
        assertThat(browser.all("main img")).isEmpty();

        browser.find("#subjects tbody a").click();
        browser.awaitText("h1", "gold/" + MARKUP);
        assertThat(browser.title()).contains(MARKUP);
        assertThat(browser.find(".lane > svg").getAccessibleName()).startsWith(MARKUP + ": 1 landing.");
        assertThat(browser.all("main img, main image")).isEmpty();

        browser.find(".lane a").click();
        browser.awaitText("#subjects h2", "Read by");
        assertThat(browser.text("h1")).isEqualTo(MARKUP);
        assertThat(browser.complaints()).isEmpty();
    }

    @Test
    void theRootCauseIsAKeyAwayAndSnowflakesMessageStaysText() {
        open("why?name=visits");
        browser.awaitText("#cause", "ML.RAW.CLICKS is suspended");

        browser.find(".milestones [data-key=Refresh] a").sendKeys(Keys.ENTER);

        assertThat(browser.focused().getText()).startsWith("Root cause").contains(HOSTILE);
        assertThat(browser.texts("#cause li")).containsExactly("ML.RAW.CLICKS", "ML.FEATURES.VISITS", "visits");
        assertThat(browser.all("main img")).isEmpty();
    }

    @Test
    void thePolicyStopsAScriptThatIsNotOurs() {
        open("");

        browser.evaluate(
                "document.body.append(Object.assign(document.createElement('script'), {text: 'window.ran = true'}))");

        assertThat(browser.evaluate("window.ran")).isNull();
        assertThat(browser.complaints()).singleElement().asString().contains("Content Security Policy");
    }

    @Test
    void updatesByItselfAndKeepsFocusScrollTypedTextAndOpenDetails() {
        open("why?name=cold-start");
        assertThat(browser.text("h1")).contains("never-refreshed");
        browser.press("/", "half a thou");
        browser.find(".in-words summary").click();
        WebElement focused = browser.focused();
        browser.evaluate("scrollTo(0, 10000)");
        double top = topOf(".in-words");

        account.simulator().table("ml.features.cold").refresh();

        browser.awaitText("#events", "first-run");
        assertThat(browser.text("h1")).contains("waiting");
        assertThat(browser.text(".in-words")).contains("1 landing", "never-refreshed from", "1 event");
        assertThat(browser.all("#picture .lane .refresh")).hasSize(1);
        assertThat(browser.focused()).isEqualTo(focused);
        assertThat(browser.find("#search").getDomProperty("value")).isEqualTo("half a thou");
        assertThat(topOf(".in-words")).isCloseTo(top, within(2.0));
    }

    @Test
    void theKeyboardAloneFindsASubjectByItsTable() {
        open("");

        browser.press("/", "features.chu");
        browser.await().untilAsserted(() -> assertThat(subjects()).containsExactly("churn"));
        assertThat(browser.url()).endsWith("?q=features.chu");
        tabTo("churn");
        browser.press(Keys.ENTER);

        browser.awaitText("h1", "churn");
    }

    @Test
    void aLongListIsPaged() {
        open("?trigger=gold");
        List<String> first = subjects();

        browser.find("#next").click();

        browser.awaitText(".pager", "26 to 31 of 31");
        assertThat(first).hasSize(25);
        assertThat(subjects()).hasSize(6).doesNotContainAnyElementsOf(first);

        browser.press("/", "t17");
        browser.await().untilAsserted(() -> assertThat(subjects()).containsExactly("gold/SHOP.GOLD.T17"));
        browser.back();
        browser.awaitText(".pager", "26 to 31 of 31");
        assertThat(browser.find("#search").getDomProperty("value")).isEmpty();
    }

    @Test
    void anEmptySearchNamesTheFilterAndOffersToDropIt() {
        open("?state=never-refreshed&q=orders");
        assertThat(browser.text(".empty")).contains("listed under “never-refreshed”");

        browser.find("#everywhere").click();

        browser.await().untilAsserted(() -> assertThat(subjects()).containsExactly("orders"));
    }

    @Test
    void choosingALengthOfTimeKeepsThePlace() {
        open("why?name=gold/shop.gold.t4");
        browser.evaluate("scrollTo(0, 200)");
        double top = topOf("#picture");

        browser.find("#picture [href*='last=6h']").click();

        browser.awaitText("#picture h2", "The last 6h");
        assertThat(topOf("#picture")).isCloseTo(top, within(2.0));
    }

    @Test
    void fitsAPhoneAndFollowsTheColourScheme() {
        browser.resize(360, 740);
        for (String page : List.of("", "?q=onerror", "why?name=gold", "why?name=reports", "why?name=scoring")) {
            open(page);
            assertThat(browser.evaluate("document.documentElement.scrollWidth - document.documentElement.clientWidth"))
                    .as(page)
                    .isEqualTo(0L);
        }
        String light = browser.find("body").getCssValue("background-color");
        browser.prefer("dark");
        assertThat(browser.find("body").getCssValue("background-color")).isNotEqualTo(light);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            why?name=chrun           | Did you mean churn?
            why                      | Name a trigger
            why?name=churn&last=soon | 'soon' is not a duration
            ?state=%3Cb%3E           | There is no state named <b>.
            ?offset=-1               | The offset must be a whole number
            subscriber?name=brokn    | Did you mean broken?
            wyh/not                  | Landed has no page at this address.
            """, quoteCharacter = '"')
    void aBadAddressIsExplained(String address, String explanation) {
        open(address);

        assertThat(browser.text("#refusal")).contains(explanation);
    }

    @Test
    @Order(Order.DEFAULT + 1) // An outage touches every trigger, so these two come last.
    void saysLoudlyThatSnowflakeCannotBeRead() {
        open("why?name=gold/shop.gold.t2");
        assertThat(browser.all("#warning")).isEmpty();

        account.simulator().inject(Fault.error(3001).on("SHOW"));
        try {
            browser.awaitText("#warning", "are failing");
        } finally {
            account.simulator().heal();
        }

        browser.await().untilAsserted(() -> {
            open("");
            assertThat(browser.text("main")).doesNotContain("out of date", "unreachable");
        });
    }

    @Test
    @Order(Order.DEFAULT + 2)
    void saysLoudlyThatTheDaemonHangsAndRecovers() {
        open("");

        daemon.freeze();
        try {
            browser.awaitText("#alarm", "Landed is not answering.");
            assertThat(browser.title()).startsWith("No answer");
        } finally {
            daemon.thaw();
        }

        browser.await().until(() -> !browser.find("#alarm").isDisplayed());
        assertThat(browser.title()).doesNotContain("No answer");
    }

    @Test
    void aRefusedTokenIsAPageForABrowserAndJsonForAProgram() {
        open("");

        assertThat(browser.evaluate("""
            Promise.all(['./', 'api/v1/status'].map(async path =>
              (await fetch(address(path), {credentials: 'omit', headers: {Accept: 'text/html', Authorization: 'Bearer wrong'}})).text()))"""))
                .asInstanceOf(InstanceOfAssertFactories.list(String.class))
                .satisfiesExactly(
                        page -> assertThat(page).contains("<p id=\"refusal\">The token is not"),
                        json -> assertThat(json).startsWith("{"));
    }
}
