package dev.landed.alert;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.landed.base.text.Phrases;
import dev.landed.base.text.Words;
import dev.landed.event.GroupData;
import dev.landed.event.ProblemData;
import dev.landed.problem.Problem;
import dev.landed.problem.ProblemKind;
import dev.landed.problem.RootCause;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Sums up the alerts that open together, at a length that does not grow with their number. */
final class GroupMessage {
    private static final int SENTENCES_SHOWN = 5;
    private static final int MOST_HELD_UP = 100;

    private GroupMessage() {}

    static GroupData of(String subscriber, String key, Instant since, List<OpenAlert> all, AlertWording wording) {
        // A late subject matters more than a stale table. A table with two problems is named once, as is a subject that
        // is late for two days.
        Map<List<?>, Problem> distinct = new LinkedHashMap<>();
        all.stream()
                .map(OpenAlert::problem)
                .sorted(Comparator.comparing(problem -> !ofSubject(problem)))
                .forEach(problem -> distinct.putIfAbsent(
                        ofSubject(problem)
                                ? List.of(
                                        problem.name(),
                                        problem.kind(),
                                        problem.key().job())
                                : List.of(problem.name()),
                        problem));
        List<Problem> problems = List.copyOf(distinct.values());
        ProblemData first = wording.of(problems.get(0));
        List<List<Problem>> shown = problems.stream()
                .collect(groupingBy(
                        problem -> problem.kind().ofHealth() ? problem.detail() : problem.key(),
                        LinkedHashMap::new,
                        toList()))
                .values()
                .stream()
                .limit(SENTENCES_SHOWN)
                .toList();
        return new GroupData(
                subscriber,
                key,
                since,
                headline(problems, first.cause(), wording),
                shown.stream().map(alike -> sentence(alike, wording)).toList(),
                problems.size() - shown.stream().mapToInt(List::size).sum(),
                problems.stream()
                        .flatMap(problem -> wording.holdsUp(problem).stream())
                        .distinct()
                        .limit(MOST_HELD_UP)
                        .toList(),
                first.nextStep(),
                first.cause(),
                first.url(),
                null);
    }

    /** Such as {@code churn is late and 30 tables are stale, because SHOP.RAW.ORDERS is failing}. */
    private static String headline(List<Problem> problems, @Nullable RootCause cause, AlertWording wording) {
        String what = Phrases.list(problems.stream()
                .collect(groupingBy(
                        problem -> List.of(problem.kind(), problem.job() == null), LinkedHashMap::new, toList()))
                .values()
                .stream()
                .map(alike -> alike.size() == 1 ? wording.of(alike.get(0)).headline() : many(alike))
                .toList());
        return cause == null || !cause.certain() || what.equals(cause.headline())
                ? what
                : what + ", because " + cause.headline();
    }

    private static String many(List<Problem> alike) {
        Problem first = alike.get(0);
        long names = alike.stream().map(Problem::name).distinct().count();
        String has = names == 1 ? " has " : " have ";
        return Words.count(names, noun(first))
                + switch (first.kind()) {
                    case JOB_FAILED -> has + "a failed job";
                    case JOB_STUCK -> has + "a stuck job";
                    case CHECK_FAILED -> " have failed a check";
                    case DAMAGED_ROW -> " of the store are damaged";
                    case READ_OVERDUE -> " have an overdue read";
                    case LATE -> first.job() == null ? " are late" : has + "a late job";
                    default -> " are " + Words.of(first.kind()).replace('-', ' ');
                };
    }

    /** The sentence of a table or a scope does not name it, and so can stand for many. */
    private static String sentence(List<Problem> alike, AlertWording wording) {
        Problem first = alike.get(0);
        if (!first.kind().ofHealth()) {
            return wording.of(first).detail();
        }
        return first.name()
                + (alike.size() == 1
                        ? ""
                        : ", and " + Words.count(alike.size() - 1, "more " + noun(first)) + " like it")
                + ": " + first.detail();
    }

    private static String noun(Problem problem) {
        return problem.kind() == ProblemKind.DAMAGED_ROW
                ? "row"
                : Words.of(problem.kind().about());
    }

    private static boolean ofSubject(Problem problem) {
        return problem.kind().about() == ProblemKind.About.SUBJECT;
    }
}
