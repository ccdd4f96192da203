package dev.landed.doctor;

import static java.util.Objects.requireNonNullElse;

import dev.landed.alert.Heartbeat;
import dev.landed.config.Config;
import dev.landed.config.ConfigFile;
import dev.landed.config.Team;
import dev.landed.snowflake.Inspection;
import dev.landed.snowflake.JdbcAccount;
import dev.landed.snowflake.ReadFailure;
import dev.landed.snowflake.SnowflakeSettings;
import dev.landed.trigger.Subject;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Runs every check. One that fails does not stop those that can do without it. */
public final class Doctor {
    private Doctor() {}

    /** Tells {@code notice} before it does anything that may cost money. */
    public static Diagnosis examine(ConfigFile file, InstantSource clock, Consumer<String> notice) {
        Config config = file.config();
        List<Check> checks = new ArrayList<>();
        file.warnings().forEach(warning -> checks.add(Check.warning("configuration", warning.toString())));
        for (Team team : config.teams()) {
            Stream.ofNullable(team.problem())
                    .flatMap(String::lines)
                    .forEach(problem -> checks.add(Check.failed("configuration", problem)));
        }
        Optional<Survey> survey = examineSnowflake(config, clock, notice, checks);
        List<Subject> subjects =
                survey.map(seen -> seen.subjects(config.triggers())).orElse(List.of());
        StoreCheck store = StoreCheck.of(config, subjects, clock.instant());
        checks.add(store.check());
        StoredState stored = requireNonNullElse(store.stored(), StoredState.EMPTY);
        survey.ifPresent(seen -> checks.addAll(VisibilityChecks.vanished(seen, stored.matched())));
        survey.ifPresent(seen -> checks.addAll(ReaderChecks.of(config, seen)));
        checks.addAll(SubscriberChecks.of(config, clock));
        checks.addAll(JobChecks.of(config, clock));
        Optional.ofNullable(config.heartbeat())
                .ifPresent(url -> checks.add(Heartbeat.unreachable(url, clock)
                        .map(why -> Check.failed("heartbeat", "Its monitor cannot be reached: " + why + "."))
                        .orElse(Check.ok("heartbeat", "Its monitor accepts connections. No beat was sent."))));
        Forecast forecast = survey.filter(Survey::complete)
                .map(seen -> Forecast.of(config, seen, subjects, store.stored(), clock.instant()))
                .orElse(null);
        if (forecast != null) {
            StoreCheck.room(config.store(), forecast).ifPresent(checks::add);
        }
        return new Diagnosis(checks, forecast);
    }

    private static Optional<Survey> examineSnowflake(
            Config config, InstantSource clock, Consumer<String> notice, List<Check> checks) {
        SnowflakeSettings settings = config.snowflake();
        try (JdbcAccount account = new JdbcAccount(settings)) {
            account.inspection().logIn();
            Optional<Inspection.Identity> identity = identify(account.inspection(), settings, checks);
            Grants grants = new Grants(identity.map(Inspection.Identity::role)
                    .or(() -> Optional.ofNullable(settings.role()).map(Doctor::asStored))
                    .orElse("<the user's default role>"));
            Survey survey = Survey.of(account, config, grants);
            checks.addAll(survey.checks());
            checks.addAll(new VisibilityChecks(survey).of(config.triggers()));
            checks.addAll(new TableChecks(survey, grants, clock.instant()).all());
            WarehouseCheck warehouse = WarehouseCheck.of(account.inspection(), identity, config, survey, notice);
            checks.add(warehouse.check());
            checks.addAll(new LimitChecks(survey, warehouse.fastestRefresh()).of(config.triggers()));
            return Optional.of(survey);
        } catch (ReadFailure failure) {
            checks.add(Check.failed("login", failure.getMessage()));
            return Optional.empty();
        }
    }

    /** Adds the check of a login that has succeeded. The daemon never asks who it is, so a failure here only warns. */
    private static Optional<Inspection.Identity> identify(
            Inspection snowflake, SnowflakeSettings settings, List<Check> checks) {
        String loggedIn = "Logged in to %s as %s".formatted(settings.account(), settings.describeUser());
        try {
            Inspection.Identity identity = snowflake.identity();
            checks.add(Check.ok("login", loggedIn + ", in role " + identity.role() + "."));
            return Optional.of(identity);
        } catch (ReadFailure failure) {
            checks.add(Check.ok("login", loggedIn + "."));
            checks.add(Check.warning(
                    "session",
                    "The session's role and warehouse are unknown, because %s failed. Only doctor sends it. %s"
                            .formatted(Inspection.IDENTITY, failure.getMessage())));
            return Optional.empty();
        }
    }

    /** The configuration writes a role's name as SQL does. */
    private static String asStored(String role) {
        return role.matches("\".+\"")
                ? role.substring(1, role.length() - 1).replace("\"\"", "\"")
                : role.toUpperCase(Locale.ROOT);
    }
}
