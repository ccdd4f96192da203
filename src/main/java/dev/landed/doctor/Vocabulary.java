package dev.landed.doctor;

import static java.util.stream.Collectors.joining;

import dev.landed.snowflake.TableDescription;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Compares the columns and words of SHOW with those that Landed knows. */
final class Vocabulary {
    private static final String COLUMNS = "columns-present";

    private static final String WORDS = "words-known";
    private static final List<String> HINTS = List.of("rows", "bytes", "target_lag", "scheduling_state");
    private static final Set<String> STATES = Set.of("ACTIVE", "RUNNING", "SUSPENDED", "");
    private static final Pattern SAFE_TO_PRINT = Pattern.compile("[A-Z0-9_ ]{1,40}");

    private Vocabulary() {}

    /** A listing without a name or one of the two times has failed before it gets here. */
    static Answer columns(TableDescription table) {
        List<String> missing = HINTS.stream()
                .filter(column -> !table.columns().contains(column))
                .toList();
        return missing.isEmpty()
                ? Answer.of(
                        COLUMNS,
                        true,
                        "Every column that Landed reads is among the "
                                + table.columns().size() + " that SHOW returned.")
                : Answer.of(COLUMNS, false, "Missing: " + String.join(", ", missing) + ".");
    }

    static Answer words(List<TableDescription> tables) {
        String unknown = shareable(tables.stream().flatMap(table -> {
            boolean lagKnown = table.observation().targetLag() != null
                    || table.schedulerDisabled()
                    || table.lag().isEmpty()
                    || table.lag().equals("DOWNSTREAM");
            return Stream.of(STATES.contains(table.state()) ? "" : table.state(), lagKnown ? "" : table.lag());
        }));
        return unknown.isEmpty()
                ? Answer.of(
                        WORDS,
                        true,
                        "Every lag was read. States: "
                                + shareable(tables.stream().map(TableDescription::state)) + ".")
                : Answer.of(WORDS, false, "Unknown states or lags: " + unknown + ".");
    }

    private static String shareable(Stream<String> words) {
        return words.filter(word -> !word.isEmpty())
                .map(word -> SAFE_TO_PRINT.matcher(word).matches() ? word : "(other text)")
                .distinct()
                .sorted()
                .limit(10)
                .collect(joining(", "));
    }
}
