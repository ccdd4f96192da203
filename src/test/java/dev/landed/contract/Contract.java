package dev.landed.contract;

import static java.util.stream.Collectors.toMap;

import dev.landed.base.text.Phrases;
import dev.landed.base.text.Words;
import java.io.IOException;
import java.io.PrintStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** Tests the assumptions on an account. {@code ./test snowflake} starts here, and {@link ContractIT} runs it on the simulator. */
final class Contract {

    private static final Path REPLIES = Path.of("target/contract/replies.jsonl");

    private Contract() {}

    public static void main(String[] arguments) {
        java.util.logging.Logger.getLogger("").setLevel(java.util.logging.Level.OFF);
        try {
            Target target = new Target(
                    System.getenv().entrySet().stream()
                            .filter(variable -> variable.getKey().startsWith("CONTRACT_"))
                            .collect(toMap(Map.Entry::getKey, Map.Entry::getValue)),
                    time -> LockSupport.parkNanos(time.toNanos()));
            List<Assumption> chosen = Stream.of(arguments)
                    .map(name -> Words.parse(Assumption.class, name))
                    .toList();
            boolean refuted = run(target, chosen.isEmpty() ? List.of(Assumption.values()) : chosen, REPLIES, System.out)
                    .containsValue(Assumption.Verdict.REFUTED);
            System.exit(refuted ? 1 : 0);
        } catch (IllegalArgumentException | SQLException | IOException e) {
            System.err.println("The contract could not be tested. " + e.getMessage());
            System.exit(2);
        }
    }

    static Map<Assumption, Assumption.Verdict> run(
            Target target, List<Assumption> assumptions, Path replies, PrintStream out)
            throws SQLException, IOException {
        String schema = Scratch.newName(target);
        out.printf("""
                This creates the schema %s,
                with some dozens of tables of a few rows each, touches nothing else, and drops it at the end.
                Expect the warehouse %s to run for 10 to 15 minutes: about a quarter of a credit if it is an X-Small.
                """, schema, target.get("WAREHOUSE"));
        Optional.ofNullable(System.console())
                .ifPresent(console -> console.readLine("Press Enter to begin, or Ctrl-C to leave. "));
        Files.createDirectories(replies.getParent());
        Map<Assumption, Assumption.Verdict> verdicts = new EnumMap<>(Assumption.class);
        try (Writer saved = Files.newBufferedWriter(replies);
                Scratch account = new Scratch(target, schema, saved)) {
            Runtime.getRuntime().addShutdownHook(new Thread(() -> dropOnInterrupt(account, out)));
            account.run("CREATE SCHEMA " + schema);
            for (Assumption assumption : assumptions) {
                Assumption.Finding finding = assumption.test(account);
                verdicts.put(assumption, finding.verdict());
                out.printf(
                        "%-11s %s  %s%n",
                        Words.of(finding.verdict()).replace('-', ' '),
                        Words.of(assumption),
                        target.anonymous(Phrases.oneLine(finding.why(), 600)));
            }
        }
        out.println("Dropped " + schema + ". The replies are in " + replies + ", without your login or names.");
        return verdicts;
    }

    private static void dropOnInterrupt(Scratch account, PrintStream out) {
        try {
            account.close();
        } catch (SQLException e) {
            out.println("Drop the schema yourself, since that failed here: DROP SCHEMA " + account.schema);
        }
    }
}
