package dev.landed.yaml;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** A configuration that cannot be used. The message is the whole report, fit to print as it is. */
public final class InvalidConfig extends Exception {
    private static final long serialVersionUID = 1;

    public InvalidConfig(List<ConfigMessage> problems) {
        super(report(problems));
    }

    private static String report(List<ConfigMessage> problems) {
        String count = problems.size() == 1 ? "1 problem" : problems.size() + " problems";
        return problems.stream()
                .map(problem -> "\n  " + problem)
                .collect(joining("", "The configuration has " + count + ":", ""));
    }
}
