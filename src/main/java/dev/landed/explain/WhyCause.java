package dev.landed.explain;

import dev.landed.base.text.Phrases;
import dev.landed.cause.StoredCauses;
import dev.landed.cause.Suspects;
import dev.landed.job.Job;
import dev.landed.problem.RootCause;
import dev.landed.snowflake.Signal;
import dev.landed.snowflake.TableName;
import dev.landed.trigger.State;
import dev.landed.trigger.Subject;
import dev.landed.trigger.SubjectState;
import dev.landed.trigger.Subjects;
import dev.landed.trigger.Trigger;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The root cause in an explanation. */
public final class WhyCause {
    private WhyCause() {}

    static @Nullable CauseReport of(StoreSnapshot snapshot, WhyTopic topic) {
        Trigger trigger = topic.trigger();
        List<TableName> suspects = suspects(snapshot, topic);
        if (suspects.isEmpty()) {
            return null;
        }
        Optional<RootCause> cause = Suspects.cause(snapshot.tx(), suspects);
        return new CauseReport(
                cause.map(RootCause::sentences).orElseGet(() -> whyUnknown(snapshot)),
                cause.orElse(null),
                trigger == null ? null : topic.name(),
                trigger == null
                        ? List.of()
                        : snapshot.config().jobsOf(trigger.name()).stream()
                                .map(Job::name)
                                .toList());
    }

    /** The root cause of a subject's tables, if fixing it is what the subject needs. */
    public static Optional<RootCause> ofHold(StoreSnapshot snapshot, Subject subject) {
        SubjectState stored =
                new Subjects(snapshot.tx()).of(List.of(subject.name())).get(subject.name());
        return stored == null || explains(snapshot.presentState(subject.name(), stored.state()))
                ? Suspects.cause(snapshot.tx(), Suspects.of(snapshot.tx(), subject))
                : Optional.empty();
    }

    /** Whether a pipeline that stands still can be what keeps a subject in this state. */
    static boolean explains(@Nullable State state) {
        return state == null
                || !(state.doubtsTheData()
                        || EnumSet.of(State.PAUSED, State.UNREACHABLE, State.NOT_VISIBLE, State.BROKEN)
                                .contains(state));
    }

    private static List<TableName> suspects(StoreSnapshot snapshot, WhyTopic topic) {
        Trigger trigger = topic.trigger();
        if (trigger != null && topic.kind() == Explanation.Kind.SUBJECT) {
            return Suspects.of(
                    snapshot.tx(),
                    Subject.tableOf(topic.name()).map(trigger::subject).orElseGet(trigger::subject));
        }
        return Suspects.unhealthy(
                snapshot.tx(),
                topic.tables().stream()
                        .filter(table -> table.signal() == Signal.REFRESH)
                        .map(table -> TableName.parseStored(table.name()))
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
