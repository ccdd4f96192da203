package dev.landed.base.yaml;

import static java.util.stream.Collectors.joining;

import dev.landed.base.text.Words;
import java.util.List;

/** A configuration that cannot be used. The message is the whole report, fit to print as it is. */
public final class InvalidConfig extends Exception {
    private static final long serialVersionUID = 1;

    /** {@code count} includes the problems that are not listed. */
    public InvalidConfig(List<ConfigMessage> problems, int count) {
        super(report(problems, Words.count(count, "problem")));
    }

    private static String report(List<ConfigMessage> problems, String count) {
        return problems.stream()
                .map(problem -> "\n  " + problem)
                .collect(joining("", "The configuration has " + count + ":", ""));
    }
}
