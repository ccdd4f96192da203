package dev.landed.alert;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.landed.base.text.Phrases;
import dev.landed.base.text.Words;
import dev.landed.event.GroupData;
import dev.landed.problem.RootCause;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Sums up the alerts that open together, at a length that does not grow with their number. */
final class GroupMessage {
    private static final int SENTENCES_SHOWN = 5;
    private static final int MOST_HELD_UP = 100;

    private GroupMessage() {}

    static GroupData of(String subscriber, String key, Instant since, List<OpenAlert> all) {
        // A late subject matters more than a stale table, and a table with two problems is named once.
        Map<String, OpenAlert> distinct = new LinkedHashMap<>();
        all.stream()
                .sorted(Comparator.comparing(alert -> !alert.ofSubject()))
                .forEach(alert -> distinct.putIfAbsent(
                        alert.ofSubject()
                                ? alert.opening().event().id()
                                : alert.opening().event().subject(),
                        alert));
        List<OpenAlert> alerts = List.copyOf(distinct.values());
        OpenAlert first = alerts.get(0);
        List<List<OpenAlert>> shown =
                alerts.stream().collect(groupingBy(OpenAlert::detail, LinkedHashMap::new, toList())).values().stream()
                        .limit(SENTENCES_SHOWN)
                        .toList();
        return new GroupData(
                subscriber,
                key,
                since,
                headline(alerts),
                shown.stream().map(alike -> alike.get(0).sentence(alike.size())).toList(),
                alerts.size() - shown.stream().mapToInt(List::size).sum(),
                alerts.stream()
                        .flatMap(alert -> alert.holdsUp().stream())
                        .distinct()
                        .limit(MOST_HELD_UP)
                        .toList(),
                first.nextStep(),
                first.cause(),
                first.url());
    }

    /** Such as {@code churn is late and 30 tables are stale, because SHOP.RAW.ORDERS is failing}. */
    private static String headline(List<OpenAlert> alerts) {
        List<String> parts =
                alerts.stream().collect(groupingBy(OpenAlert::problem, LinkedHashMap::new, toList())).values().stream()
                        .map(alike -> alike.size() == 1
                                ? alike.get(0).headline()
                                : Words.count(alike.size(), alike.get(0).noun())
                                        + predicate(alike.get(0).problem()))
                        .toList();
        String what = Phrases.list(parts);
        RootCause cause = alerts.get(0).cause();
        return cause == null || !cause.certain() || what.equals(cause.headline())
                ? what
                : what + ", because " + cause.headline();
    }

    private static String predicate(String problem) {
        return switch (problem) {
            case "job-failed" -> " have a failed job";
            case "job-stuck" -> " have a stuck job";
            case "check-failed" -> " have failed a check";
            default -> " are " + problem.replace('-', ' ');
        };
    }
}
