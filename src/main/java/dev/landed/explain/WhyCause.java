package dev.landed.explain;

import dev.landed.base.text.Phrases;
import dev.landed.cause.StoredCauses;
import dev.landed.job.Job;
import dev.landed.poll.StoredTable;
import dev.landed.problem.RootCause;
import dev.landed.snowflake.Signal;
import dev.landed.snowflake.TableName;
import dev.landed.snowflake.TableState;
import dev.landed.trigger.Input;
import dev.landed.trigger.State;
import dev.landed.trigger.Subject;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The root cause in an explanation. */
public final class WhyCause {
    private WhyCause() {}

    static @Nullable CauseReport of(StoreSnapshot snapshot, WhyTopic topic) {
        if (topic.kind() == Explanation.Kind.JOB) {
            return Upstream.ofSubjects(snapshot, topic.readers())
                    .subject()
                    .map(subject ->
                            report(snapshot, suspectsOfHold(snapshot, subject), subject.name(), List.of(topic.name())))
                    .orElse(null);
        }
        return report(
                snapshot,
                suspects(snapshot, topic),
                topic.trigger() == null ? null : topic.name(),
                topic.jobs(snapshot.config()).stream().map(Job::name).toList());
    }

    private static @Nullable CauseReport report(
            StoreSnapshot snapshot, List<TableName> suspects, @Nullable String subject, List<String> jobs) {
        if (suspects.isEmpty()) {
            return null;
        }
        Optional<RootCause> cause = first(snapshot, suspects);
        return new CauseReport(
                cause.map(RootCause::sentences).orElseGet(() -> whyUnknown(snapshot)),
                cause.orElse(null),
                subject,
                jobs);
    }

    /** The first of these tables' causes that is certain, or else the first. */
    static Optional<RootCause> first(StoreSnapshot snapshot, List<TableName> suspects) {
        return suspects.stream()
                .flatMap(table -> snapshot.rows().causes.of(table).stream())
                .min(Comparator.comparing(cause -> !cause.certain()));
    }

    /** A subject's suspects, if fixing one is what the subject needs. */
    static List<TableName> suspectsOfHold(StoreSnapshot snapshot, Subject subject) {
        State state = snapshot.rows()
                .states
                .of(subject.name())
                .map(stored -> snapshot.presentState(subject.name(), stored.state()))
                .orElse(null);
        return explains(state) ? suspects(snapshot, subject) : List.of();
    }

    /** Those of its dynamic tables that have yet to reach a tick which it has missed, and then the stale and suspended. */
    private static List<TableName> suspects(StoreSnapshot snapshot, Subject subject) {
        SubjectRows rows = snapshot.rows();
        List<Input> dynamic = subject.inputs().stream()
                .filter(input -> input.signal() == Signal.REFRESH)
                .sorted(Comparator.comparing(Input::name))
                .toList();
        Instant tick = rows.lateTicks.of(subject.name()).orElse(Instant.MIN);
        Stream<TableName> behind = dynamic.stream()
                .filter(Input::fires)
                .flatMap(input -> rows.table(input.name(), Signal.REFRESH).stream())
                .filter(table -> !(table.reading() instanceof TableState.Absent)
                        && table.dataTimestamp().orElse(Instant.MIN).isBefore(tick))
                .map(StoredTable::table);
        return Stream.concat(behind, unhealthy(snapshot, dynamic.stream().map(Input::name)))
                .distinct()
                .toList();
    }

    private static Stream<TableName> unhealthy(StoreSnapshot snapshot, Stream<TableName> tables) {
        return tables.filter(table -> snapshot.rows().problemsOf(table).stream()
                .anyMatch(problem -> problem.kind().hasRootCause()));
    }

    /** Whether a pipeline that stands still can be what keeps a subject in this state. */
    static boolean explains(@Nullable State state) {
        return state == null
                || switch (state) {
                    case PAUSED, UNREACHABLE, NOT_VISIBLE, TOO_FEW_ROWS, SHRUNK, CHECK_FAILED, CHECK_ERROR, BROKEN ->
                        false;
                    default -> true;
                };
    }

    private static List<TableName> suspects(StoreSnapshot snapshot, WhyTopic topic) {
        return topic.subject()
                .map(subject -> suspects(snapshot, subject))
                .orElseGet(() -> unhealthy(
                                snapshot,
                                topic.tables().stream()
                                        .filter(table -> table.signal() == Signal.REFRESH)
                                        .map(table -> TableName.parse(table.name())))
                        .sorted()
                        .toList());
    }

    private static String whyUnknown(StoreSnapshot snapshot) {
        if (snapshot.config().snowflake().warehouse() == null) {
            return "No warehouse is named, so Landed cannot look for the root cause. Set snowflake.warehouse to have it named here and in alerts.";
        }
        if (!snapshot.config().findsCauses()) {
            return "Landed looks for the root cause once a subscriber has events: [alerts], or a deadline is set.";
        }
        return new StoredCauses(snapshot.tx())
                .lastRead()
                .filter(read -> read.succeeded() || read.failure() != null)
                .map(read -> read.failure() == null
                        ? "No table upstream was failing or suspended when Landed last looked, "
                                + snapshot.ago(read.startedAt()) + "."
                        : "The root cause could not be read " + snapshot.ago(read.startedAt()) + ". "
                                + Phrases.sentence(read.failure()))
                .orElse("Landed is looking for the root cause. It reads the pipelines at most once in 5 minutes.");
    }
}
