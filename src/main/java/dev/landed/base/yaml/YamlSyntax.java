package dev.landed.base.yaml;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.yaml.snakeyaml.error.MarkedYAMLException;

/** Syntax errors in our own words. The parser's quote the text around the error, which may be a secret. */
final class YamlSyntax {
    private static final String QUOTE_IT = "Put the whole value in single quotes";
    private static final List<Map.Entry<String, String>> CAUSES = List.of(
            Map.entry("(TAB)", "a tab is used for indentation. Use spaces"),
            Map.entry("cannot start any token", "a value starts with @, ` or %. " + QUOTE_IT),
            Map.entry("alias", "a value starts with * but names no anchor above it. " + QUOTE_IT),
            Map.entry("escape", "a backslash inside double quotes starts no known escape. " + QUOTE_IT),
            Map.entry("quoted scalar", "a quote is never closed"),
            Map.entry("single document", "a second document starts here. Remove the ---, or use include"),
            Map.entry("mapping values", "a colon is out of place. Check the indentation, or quote the value"),
            Map.entry("simple key", "a key lacks its colon, or the space after it"),
            Map.entry("flow", "a [ or { is not closed, or a comma is missing. Inside them, write ${...} in quotes"),
            Map.entry("tag", "a value starts with !. " + QUOTE_IT));

    private YamlSyntax() {}

    static String explain(MarkedYAMLException error) {
        String said = error.getContext() + " " + error.getProblem();
        return "is not valid YAML: "
                + CAUSES.stream()
                        .filter(cause -> said.contains(cause.getKey()))
                        .map(Map.Entry::getValue)
                        .findFirst()
                        .orElse("check the indentation. A value with quotes inside goes in single quotes as a whole");
    }

    /** Where the cause is: what was never finished is at its start, not where the parser gave up. */
    static int line(MarkedYAMLException error) {
        String context = String.valueOf(error.getContext());
        boolean unfinished = Stream.of("quoted scalar", "simple key", "flow").anyMatch(context::contains);
        var mark = unfinished ? error.getContextMark() : error.getProblemMark();
        return mark == null ? 0 : mark.getLine() + 1;
    }
}
