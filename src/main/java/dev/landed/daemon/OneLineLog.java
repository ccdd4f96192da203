package dev.landed.daemon;

import dev.landed.base.text.Printable;
import io.quarkus.logging.LoggingFilter;
import java.util.logging.Filter;
import java.util.logging.Formatter;
import java.util.logging.LogRecord;
import org.jboss.logmanager.ExtLogRecord;
import org.jboss.logmanager.formatters.PatternFormatter;

/** Keeps each message of the plain log on one line, whatever the names and the peers' answers in it hold. */
@LoggingFilter(name = OneLineLog.NAME)
public final class OneLineLog implements Filter {
    static final String NAME = "one-line";

    private static final Formatter MESSAGES = new PatternFormatter("%s");

    @Override
    public boolean isLoggable(LogRecord entry) {
        if (entry instanceof ExtLogRecord extended && extended.getMessage() != null) {
            String message = MESSAGES.formatMessage(extended);
            extended.setMessage(Printable.of(message.replace("\n", "\\n")), ExtLogRecord.FormatStyle.NO_FORMAT);
        }
        return true;
    }
}
