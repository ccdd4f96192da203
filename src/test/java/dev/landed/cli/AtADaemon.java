package dev.landed.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.landed.base.Paging;
import dev.landed.simulator.SimulatedTable;
import dev.landed.testing.CommandResult;
import dev.landed.testing.DaemonProcess;
import dev.landed.testing.ShowDaemonOutput;
import dev.landed.testing.SimulatedAccount;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** One packaged daemon on loopback without tokens, and the commands pointed at it. */
@ExtendWith(ShowDaemonOutput.class)
abstract class AtADaemon {
    static final String ODD = "ODD.S.\"a/../b?c=d&e;f#%2F+ é\u001b[2J\"\"\"";
    static final String LONG = "ODD.S.\"" + "表".repeat(255) + "\"";
    static final int WIDE = Paging.MOST + 10;
    static final ObjectMapper JSON = new ObjectMapper();

    static SimulatedAccount account;
    static DaemonProcess daemon;
    static SimulatedTable orders;

    @BeforeAll
    static void start(@TempDir Path directory) {
        account = new SimulatedAccount();
        orders = account.simulator().create("db.s.orders");
        account.refresh(List.of(
                orders,
                account.simulator().create("db.s.steady"),
                account.simulator().create(ODD),
                account.simulator().create(LONG)));
        account.filledTables("odd.wide", WIDE);
        daemon = new DaemonProcess(directory, account.yaml() + """
                triggers:
                  orders: {tables: [db.s.orders]}
                  steady: {tables: [db.s.steady]}
                  typo: {tables: [db.s.order]}
                  odd: {each: odd.s.*, fire-on: refresh}
                  wide: {each: odd.wide.*, fire-on: refresh}
                subscribers: {console: {stdout: {}}}
                """).start();
        daemon.await("the first events").until(() -> daemon.stdout().lines().count() == 4 + WIDE);
    }

    @AfterAll
    static void stop() {
        daemon.close();
        account.close();
    }

    static CommandResult landed(String... arguments) {
        return InProcess.landed(Stream.concat(Stream.of(arguments), Stream.of("--url", daemon.url()))
                .toArray(String[]::new));
    }

    static List<String> printed(String subject) {
        return daemon.stdout()
                .lines()
                .map(AtADaemon::parse)
                .filter(event -> event.get("subject").asText().equals(subject))
                .map(event -> event.get("id").asText())
                .toList();
    }

    static JsonNode json(CommandResult outcome) {
        return parse(outcome.orThrow().stdout());
    }

    static JsonNode parse(String text) {
        try {
            return JSON.readTree(text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
