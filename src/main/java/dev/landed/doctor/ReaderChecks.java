package dev.landed.doctor;

import static java.util.Objects.requireNonNull;

import dev.landed.base.text.Phrases;
import dev.landed.base.text.Words;
import dev.landed.check.CheckQuery;
import dev.landed.check.DataCheck;
import dev.landed.check.UserSql;
import dev.landed.config.Config;
import dev.landed.snowflake.Inspection;
import dev.landed.snowflake.JdbcAccount;
import dev.landed.snowflake.ReadFailure;
import dev.landed.snowflake.ReaderSettings;
import dev.landed.snowflake.SnowflakeSettings;
import dev.landed.snowflake.TableState;
import dev.landed.trigger.Subject;
import dev.landed.trigger.Trigger;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Logs in as the reader, lists its grants and compiles each data check and each look for late rows. It runs none, and so wakes no warehouse. */
final class ReaderChecks {
    private static final String READER = "reader";
    private static final String GRANT = "reader-grant";
    private static final String DATA_CHECK = "data-check";
    private static final String REBUILDS =
            " A rebuild drops the grant on a table. The future grant brings it back, but covers every new table of the database. To avoid that, rebuild with COPY GRANTS.";
    private static final int MOST_SUBJECTS = 20;
    private static final Set<String> ONLY_READ = Set.of("SELECT", "USAGE", "MONITOR", "REFERENCES");

    private final Inspection snowflake;
    private final Survey survey;
    private final Grants grants;
    private final List<Check> checks = new ArrayList<>();

    private ReaderChecks(Inspection snowflake, Survey survey, String role) {
        this.snowflake = snowflake;
        this.survey = survey;
        grants = new Grants(role);
    }

    static List<Check> of(Config config, Survey survey) {
        ReaderSettings settings = config.snowflake().reader();
        List<Trigger> checked = config.triggers().stream()
                .filter(trigger -> !trigger.quality().checks().isEmpty())
                .toList();
        if (settings == null) {
            return List.of();
        }
        try (JdbcAccount account = new JdbcAccount(settings.login())) {
            Inspection.Identity identity = account.inspection().identity();
            ReaderChecks reader = new ReaderChecks(account.inspection(), survey, identity.role());
            reader.loggedIn(settings.login(), identity);
            reader.listGrants(identity.role());
            Instant now = account.clock();
            checked.forEach(trigger -> reader.compile(trigger, trigger.quality().snapshot() ? now : null));
            config.triggers().stream()
                    .filter(trigger -> trigger.quality().lateRows() != null)
                    .forEach(trigger -> reader.tryLateRows(trigger, now));
            return reader.checks;
        } catch (ReadFailure failure) {
            return List.of(
                    Check.failed(READER, "The login of snowflake.reader does not work. " + failure.getMessage()));
        }
    }

    private void loggedIn(SnowflakeSettings login, Inspection.Identity identity) {
        String who = "Checks run as %s, in role %s".formatted(login.describeUser(), identity.role());
        String warehouse = requireNonNull(login.warehouse());
        checks.add(
                identity.warehouse() != null
                        ? Check.ok(READER, who + ", on " + identity.warehouse() + ".")
                        : Check.failed(
                                        READER,
                                        who + ", which cannot use warehouse " + warehouse + ". Check that it exists.")
                                .fixedBy(grants.useWarehouse(warehouse)));
    }

    private void listGrants(String role) {
        try {
            for (Inspection.Privilege privilege : snowflake.privileges(role)) {
                boolean inherits = privilege.kind().endsWith("ROLE");
                checks.add(
                        ONLY_READ.contains(privilege.action()) && !inherits
                                ? Check.ok(GRANT, privilege.toString())
                                : Check.warning(
                                        GRANT,
                                        privilege
                                                + (inherits
                                                        ? " brings that role's grants, which are not listed."
                                                        : " is more than a check needs.")
                                                + " Only grants keep a check from changing things."));
            }
            List<String> others = snowflake.roles().stream()
                    .filter(other -> !other.equals(role) && !other.equals("PUBLIC"))
                    .toList();
            if (!others.isEmpty()) {
                checks.add(Check.warning(
                        GRANT,
                        "The reader's user also has " + Phrases.list(others)
                                + ", whose grants a check can use unless the user has DEFAULT_SECONDARY_ROLES = ()."));
            }
        } catch (ReadFailure failure) {
            checks.add(Check.warning(GRANT, "The reader's grants cannot be listed. " + failure.getMessage()));
        }
    }

    /** A table that is missing or unfilled has its own line in the report, and nothing on it can compile. */
    private List<Subject> ready(Trigger trigger) {
        return survey.subjects(List.of(trigger)).stream()
                .filter(subject ->
                        subject.inputs().stream().allMatch(input -> survey.reading(input) instanceof TableState.Filled))
                .toList();
    }

    private void tryLateRows(Trigger trigger, Instant now) {
        List<Subject> ready = ready(trigger);
        checks.addAll(new LateRowsChecks(snowflake, trigger, now)
                .on(ready.stream().limit(MOST_SUBJECTS).toList(), ready.size(), table -> grants.select(table, true)));
    }

    private void compile(Trigger trigger, @Nullable Instant asOf) {
        List<Subject> ready = ready(trigger);
        List<Subject> sample = ready.stream().limit(MOST_SUBJECTS).toList();
        List<Check> failures = sample.stream()
                .flatMap(
                        subject -> subject.checks().stream().flatMap(check -> failureOf(subject, check, asOf).stream()))
                .toList();
        checks.addAll(failures);
        if (sample.isEmpty()) {
            checks.add(Check.warning(
                    DATA_CHECK,
                    "The checks of " + trigger.name()
                            + " were not compiled, since its tables are not all visible and refreshed."));
        } else if (failures.isEmpty()) {
            checks.add(Check.ok(
                    DATA_CHECK,
                    "Compiled %s of %s%s."
                            .formatted(
                                    Words.count(trigger.quality().checks().size(), "check"),
                                    trigger.name(),
                                    trigger.perTable()
                                            ? " on " + sample.size() + " of its " + Words.count(ready.size(), "table")
                                            : "")));
        }
    }

    private Optional<Check> failureOf(Subject subject, DataCheck check, @Nullable Instant asOf) {
        String sql = new CheckQuery(List.of(check), asOf, false).sql();
        try {
            snowflake.compile(sql);
            return Optional.empty();
        } catch (ReadFailure failure) {
            if (failure.kind() == ReadFailure.Kind.STATEMENT && UserSql.readsInformationSchema(sql)) {
                return Optional.of(Check.warning(
                        DATA_CHECK,
                        ("Check %s of %s was not compiled, since EXPLAIN refuses the Information Schema."
                                        + " To test it, run its SQL as the reader. %s")
                                .formatted(check.name(), subject.name(), failure.getMessage())));
            }
            boolean hidden = failure.lacksGrant() || failure.notVisible();
            String message = "Check %s of %s does not compile. %s%s"
                    .formatted(check.name(), subject.name(), failure.getMessage(), hidden ? REBUILDS : "");
            List<String> fix = hidden
                    ? check.reads().stream()
                            .flatMap(table ->
                                    grants.select(table, survey.listed().containsKey(table)).stream())
                            .distinct()
                            .toList()
                    : List.of();
            return Optional.of(
                    (check.blocking() ? Check.failed(DATA_CHECK, message) : Check.warning(DATA_CHECK, message))
                            .fixedBy(fix));
        }
    }
}
