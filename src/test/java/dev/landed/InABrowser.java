package dev.landed;

import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.simulator.Rows;
import dev.landed.simulator.SimulatedTable;
import dev.landed.testing.Browser;
import dev.landed.testing.DaemonProcess;
import dev.landed.testing.Receiver;
import dev.landed.testing.Reply;
import dev.landed.testing.ShowDaemonOutput;
import dev.landed.testing.SimulatedAccount;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** A browser, and a packaged daemon with healthy, held and failing triggers for it to look at. */
@ExtendWith(ShowDaemonOutput.class)
abstract class InABrowser {
    static final String OPERATOR = "operator-secret-0123456789";
    static final String VIEWER = "viewer-secret-0123456789";
    static final String MARKUP = "SHOP.GOLD.\"<img src=x onerror=alert(1)> & 'a/../b?c=%41+#{d}' \"\"é\"\"\"";
    static final String HOSTILE = "</small><img src=x onerror=alert(1)> {why.name} &amp;";

    @AutoClose
    static final SimulatedAccount account = new SimulatedAccount();

    @AutoClose
    static final Receiver trainer = Receiver.start();

    @AutoClose
    static final Receiver broken = Receiver.start().answer(Reply.status(503));

    @AutoClose
    static DaemonProcess daemon;

    @AutoClose
    static Browser browser;

    @BeforeAll
    static void start(@TempDir Path folder) {
        account.filledTables("shop.gold", 30);
        Stream.of(MARKUP, "ml.features.churn", "ml.features.orders", "ml.features.reports")
                .forEach(name -> account.simulator().create(name).refresh());
        account.simulator().create("ml.features.cold");
        account.simulator()
                .create("ml.features.payments")
                .refresh(Rows.of("id").with(1).with((Object) null));
        SimulatedTable clicks = account.simulator().create("ml.raw.clicks");
        account.simulator().create("ml.features.visits").reads("ml.raw.clicks").refresh();
        clicks.breakWith(904, HOSTILE).refresh();
        clicks.suspend();
        daemon = new DaemonProcess(
                        folder,
                        account.yaml().replace("{account:", "{warehouse: XS, reader: {warehouse: XS}, account:")
                                + """
                http:
                  port: $PORT
                  tokens:
                    oncall: {secret: %s, role: operator}
                    wall: {secret: %s, role: viewer}
                triggers:
                  gold: {each: shop.gold.*, fire-on: refresh}
                  misspelt: {tables: [ml.features.order]}
                  cold-start: {tables: [ml.features.cold]}
                  churn: {tables: [ml.features.churn]}
                  orders: {tables: [ml.features.orders]}
                  reports: {tables: [ml.features.reports]}
                  scoring: {tables: [ml.features.payments], checks: [{not-null: id}]}
                  visits: {tables: [ml.features.visits]}
                jobs:
                  score: {triggers: [scoring], worker: {}}
                subscribers:
                  pager: {events: [alerts], stdout: {}}
                  trainer: {webhook: {url: '%s', secrets: [%s]}}
                  broken: {triggers: [reports], webhook: {url: '%s', secrets: [%4$s]}}
                """.formatted(
                                                OPERATOR,
                                                VIEWER,
                                                trainer.url(),
                                                "whsec_" + Base64.getEncoder().encodeToString(new byte[32]),
                                                broken.url()))
                .launch();
        browser = new Browser();
        daemon.awaitReady();
        trainer.awaitRequests(35);
    }

    @BeforeEach
    void atADesk() {
        browser.resize(1200, 600);
        browser.prefer("light");
        browser.complaints();
    }

    static void open(String page) {
        browser.open(signedIn(daemon.url() + "/", OPERATOR) + page);
    }

    static String signedIn(String url, String token) {
        return url.replace("://", "://anyone:" + token + "@");
    }

    static List<String> subjects() {
        return browser.texts("#subjects tbody th");
    }

    static void tabTo(String text) {
        for (int presses = 0; presses < 20 && !browser.focused().getText().equals(text); presses++) {
            browser.press(Keys.TAB);
        }
        assertThat(browser.focused().getText()).isEqualTo(text);
    }

    static double topOf(String selector) {
        return ((Number) browser.evaluate("document.querySelector('" + selector + "').getBoundingClientRect().top"))
                .doubleValue();
    }

    static List<String> idsOf(String subject) {
        return trainer.requests().stream()
                .map(Receiver.Request::json)
                .filter(event -> event.get("subject").asText().equals(subject))
                .map(event -> event.get("id").asText())
                .toList();
    }
}
