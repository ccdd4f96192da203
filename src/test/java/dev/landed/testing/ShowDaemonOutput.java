package dev.landed.testing;

import java.util.Set;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.LifecycleMethodExecutionExceptionHandler;
import org.junit.jupiter.api.extension.TestExecutionExceptionHandler;

/** Prints the end of what each of a test's daemons wrote, when the test fails. */
public final class ShowDaemonOutput
        implements TestExecutionExceptionHandler, LifecycleMethodExecutionExceptionHandler, AfterEachCallback {
    private static final int TAIL = 12_000;
    private static final Set<DaemonProcess> WATCHED = new java.util.concurrent.CopyOnWriteArraySet<>();

    static void watch(DaemonProcess daemon) {
        WATCHED.add(daemon);
    }

    @Override
    public void handleTestExecutionException(ExtensionContext context, Throwable failure) throws Throwable {
        throw shown(failure);
    }

    @Override
    public void handleBeforeAllMethodExecutionException(ExtensionContext context, Throwable failure) throws Throwable {
        throw shown(failure);
    }

    @Override
    public void handleBeforeEachMethodExecutionException(ExtensionContext context, Throwable failure) throws Throwable {
        throw shown(failure);
    }

    @Override
    public void afterEach(ExtensionContext context) {
        WATCHED.removeIf(daemon -> !daemon.isAlive());
    }

    private static Throwable shown(Throwable failure) {
        for (DaemonProcess daemon : WATCHED) {
            System.err.printf(
                    "==== The daemon in %s logged:%n%s%n==== Its standard output:%n%s%n",
                    daemon.directory(), tail(daemon.stderr(), TAIL), tail(daemon.stdout(), TAIL / 4));
        }
        return failure;
    }

    private static String tail(String text, int characters) {
        return text.substring(Math.max(0, text.length() - characters));
    }
}
