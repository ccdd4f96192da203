package dev.landed.snowflake;

import dev.landed.base.yaml.Key;
import dev.landed.base.yaml.Keys;
import dev.landed.base.yaml.Secret;
import dev.landed.base.yaml.Section;
import dev.landed.base.yaml.ValueTypes;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Reads {@code snowflake.reader}. What it leaves out is taken from Landed's own login. */
final class ReaderSection {
    private static final int MOST_CONCURRENT = 64;

    static final Keys KEYS = new Keys("reader");
    private static final Key<Optional<String>> WAREHOUSE =
            KEYS.required("warehouse", ValueTypes.TEXT, "The warehouse that runs the checks");
    private static final Key<Optional<String>> USER = KEYS.optional(
            "user",
            ValueTypes.TEXT,
            "A user that can only read. The default is Landed's own user. Without a key or token here, it logs in with Landed's");

    static {
        KEYS.with(LoginKeys.KEYS);
    }

    private static final Key<Optional<String>> ROLE = KEYS.optional(
            "role",
            ValueTypes.TEXT,
            "The role to use. If `user` is set, the default is that user's default role. If not, it is Landed's role");
    private static final Key<Duration> STATEMENT_TIMEOUT = KEYS.withDefault(
            "timeout", ValueTypes.TIMEOUT, "5m", "The time limit for each statement, both in Snowflake and in Landed");
    private static final Key<Integer> CONCURRENCY = KEYS.withDefault(
            "concurrency", ValueTypes.whole(1, MOST_CONCURRENT), "4", "How many subjects are checked at once");

    private ReaderSection() {}

    static ReaderSettings read(Section section, SnowflakeSettings own) {
        List<String> ways = LoginKeys.WAYS.stream()
                .filter(key -> section.value(key).isSet())
                .toList();
        if (ways.size() > 1) {
            section.place().problem("has more than one way to log in: " + String.join(" and ", ways) + ". Keep one");
        }
        if (section.value(LoginKeys.PASSPHRASE).isSet()
                && ways.stream().noneMatch(way -> way.startsWith("private-key"))) {
            section.value(LoginKeys.PASSPHRASE)
                    .problem("has no key to open. It goes with private-key-file or private-key");
        }
        boolean borrows = ways.isEmpty();
        if (!borrows && own.user() == null) {
            section.value(USER).required();
        }
        Map<String, Secret> properties = new HashMap<>(own.properties());
        properties
                .keySet()
                .removeIf(name -> !borrows
                        && (name.equalsIgnoreCase("authenticator")
                                || SnowflakeSection.CREDENTIALS.contains(name.toLowerCase(Locale.ROOT))));
        Optional<String> user = section.get(USER);
        SnowflakeSettings login = new SnowflakeSettings(
                own.account(),
                user.orElse(own.user()),
                borrows ? own.privateKey() : LoginKeys.privateKey(section).orElse(null),
                borrows ? own.passphrase() : section.get(LoginKeys.PASSPHRASE).orElse(null),
                borrows ? own.token() : section.get(LoginKeys.TOKEN).orElse(null),
                section.get(ROLE).orElse(user.isPresent() ? null : own.role()),
                section.get(WAREHOUSE).orElse(""),
                own.url(),
                section.get(STATEMENT_TIMEOUT),
                own.errorText(),
                Map.copyOf(properties),
                null);
        return new ReaderSettings(login, section.get(CONCURRENCY));
    }
}
