package dev.landed.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** The Chromium on the PATH, headless, and able to reach nothing but 127.0.0.1. */
public final class Browser implements AutoCloseable {
    private final ChromeDriver driver;

    public Browser() {
        ChromeOptions options = new ChromeOptions()
                .setBinary(onPath("chromium"))
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--disable-dev-shm-usage",
                        "--no-proxy-server",
                        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        // Given the driver's path, Selenium does not start its Manager, which would download one.
        driver = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(onPath("chromedriver"))
                        .build(),
                options);
    }

    public void open(String url) {
        driver.get(url);
    }

    public void resize(int width, int height) {
        driver.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false));
    }

    public void prefer(String colourScheme) {
        driver.executeCdpCommand(
                "Emulation.setEmulatedMedia",
                Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", colourScheme))));
    }

    public String url() {
        return driver.getCurrentUrl();
    }

    public String title() {
        return driver.getTitle();
    }

    public WebElement find(String selector) {
        return driver.findElement(By.cssSelector(selector));
    }

    public List<WebElement> all(String selector) {
        return driver.findElements(By.cssSelector(selector));
    }

    /** The visible text of the first match. */
    public String text(String selector) {
        return find(selector).getText();
    }

    public List<String> texts(String selector) {
        return all(selector).stream().map(WebElement::getText).toList();
    }

    public WebElement focused() {
        return driver.switchTo().activeElement();
    }

    /** Types into whatever has the focus. */
    public void press(CharSequence... keys) {
        new Actions(driver).sendKeys(keys).perform();
    }

    public void pointAt(WebElement element) {
        new Actions(driver).moveToElement(element).perform();
    }

    /** Clicks wherever the pointer is. */
    public void click() {
        new Actions(driver).click().perform();
    }

    /** Taps an element with a finger. */
    public void tap(WebElement element) {
        Object point = driver.executeScript(
                "const box = arguments[0].getBoundingClientRect(); return {x: box.x + box.width / 2, y: box.y + box.height / 2}",
                element);
        driver.executeCdpCommand(
                "Input.dispatchTouchEvent", Map.of("type", "touchStart", "touchPoints", List.of(point)));
        driver.executeCdpCommand("Input.dispatchTouchEvent", Map.of("type", "touchEnd", "touchPoints", List.of()));
    }

    /** Presses the button with this label, and says yes to its question. */
    public void confirm(String within, String label) {
        ask(within, label);
        press(Keys.TAB, Keys.ENTER);
    }

    /** Presses the button with this label by keyboard, which opens its question. */
    public void ask(String within, String label) {
        await().until(() ->
                evaluate("acting").equals(false) && texts(within + " button").contains(label));
        all(within + " button").get(texts(within + " button").indexOf(label)).sendKeys(Keys.ENTER);
    }

    /** Calls the API from the open page, as a colleague or a worker would from elsewhere. */
    public Object post(String path, String body) {
        return evaluate("fetch(address('api/v1/" + path
                + "'), {method: 'POST', headers: {'Content-Type': 'application/json'}, body: JSON.stringify(" + body
                + ")}).then(reply => reply.ok ? reply.json() : Promise.reject(new Error(reply.status)))");
    }

    public void back() {
        driver.navigate().back();
    }

    public Object evaluate(String expression) {
        return driver.executeScript("return " + expression);
    }

    /** What the console has said since the last call: script errors, failed requests and breaches of policy. */
    public List<String> complaints() {
        return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
                .map(LogEntry::getMessage)
                .toList();
    }

    /** A wait that outlasts a page being loaded or updated under it. */
    public ConditionFactory await() {
        return Awaitility.await()
                .pollInSameThread()
                .pollDelay(Duration.ZERO)
                .atMost(Duration.ofSeconds(40))
                .ignoreExceptionsInstanceOf(WebDriverException.class);
    }

    public void awaitText(String selector, String text) {
        await().untilAsserted(() -> assertThat(text(selector)).contains(text));
    }

    @Override
    public void close() {
        driver.quit();
    }

    private static File onPath(String program) {
        return Pattern.compile(File.pathSeparator)
                .splitAsStream(System.getenv("PATH"))
                .map(folder -> new File(folder, program))
                .filter(File::canExecute)
                .findFirst()
                .orElseThrow(() -> new IllegalStateException(
                        program + " is not on the PATH. On Debian: apt-get install chromium chromium-driver"));
    }
}
