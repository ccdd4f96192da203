package dev.landed.problem;

import dev.landed.base.text.Words;
import dev.landed.snowflake.TableName;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Something that is wrong. Once it has been sent, it is an alert.
 *
 * @param id its row in the store, or 0 if it has none
 * @param reason a word that tells cases of one kind apart for the feature that found it, or empty
 * @param detail what that feature must remember in order to explain it, such as an error's message
 * @param event the position of the event that opened its alert, or null if it has not been sent
 * @param outcome null while it lasts
 */
public record Problem(
        long id,
        Key key,
        Instant since,
        String reason,
        String detail,
        @Nullable Long event,
        @Nullable ProblemOutcome outcome) {

    /**
     * What makes it one problem.
     *
     * @param name of the subject, table, scope, subscriber, job or team that its kind is about
     * @param job for a subject's problem, the job that has it, or empty
     * @param cutoff the tick that it concerns, if it concerns one alone
     */
    public record Key(
            ProblemKind kind,
            String name,
            String job,
            @Nullable Instant cutoff) {
        public Key(ProblemKind kind, String name) {
            this(kind, name, "", null);
        }
    }

    public static Problem of(Key key, Instant since, String reason, String detail) {
        return new Problem(0, key, since, reason, detail, null, null);
    }

    public static Problem of(ProblemKind kind, String name, Instant since, String detail) {
        return of(new Key(kind, name), since, "", detail);
    }

    public ProblemKind kind() {
        return key.kind();
    }

    public String name() {
        return key.name();
    }

    public @Nullable String job() {
        return key.job().isEmpty() ? null : key.job();
    }

    /** The table that it is about. Its kind must be about one. */
    public TableName table() {
        return TableName.parse(name());
    }

    public String headline() {
        return kind().headline(
                        job() == null || kind().about() != ProblemKind.About.SUBJECT
                                ? name()
                                : "Job " + job() + " of " + name());
    }

    /** The subject of the events that open and close its alert. Those of one subject arrive in order. */
    public String eventSubject() {
        return switch (kind().about()) {
            case SUBJECT -> "triggers/" + name();
            case TABLE -> "tables/" + name();
            default ->
                kind() == ProblemKind.UNREACHABLE
                        ? "scopes/" + name()
                        : "daemon/" + Words.of(kind()) + (name().isEmpty() ? "" : "/" + name());
        };
    }

    /** Equal for the problems that a person would take for one: the same thing, wrong with many subjects, tables or rows. */
    public List<Object> groupingKey() {
        return switch (kind().about()) {
            case SUBJECT -> List.of(kind(), key.job(), job() == null ? name().split("/", 2)[0] : "");
            case TABLE, SCOPE -> List.of(kind());
            default -> List.of(kind(), kind() == ProblemKind.DAMAGED_ROW ? "" : name());
        };
    }

    public boolean hasLasted(Instant now) {
        return event != null || !now.isBefore(since.plus(kind().delay()));
    }

    /** Whether {@code status} lists it yet. */
    public boolean listed(Instant now) {
        return !kind().normalAtFirst() || hasLasted(now);
    }
}
