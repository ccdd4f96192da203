package dev.landed.simulator;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.PublicKey;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The steps that act on the whole account. */
final class AccountActions {
    private AccountActions() {}

    static Map<String, Function<Fields, Consumer<Simulator>>> all(@Nullable Path folder) {
        return Map.ofEntries(
                Map.entry("create-schema", step -> with(step.get("schema").text(), Simulator::createSchema)),
                Map.entry("drop-schema", step -> with(step.get("schema").text(), Simulator::dropSchema)),
                Map.entry("enable", step -> with(quirks(step), Simulator::enable)),
                Map.entry("disable", step -> with(quirks(step), Simulator::disable)),
                Map.entry("lag-history", step -> with(step.get("by").duration(), Simulator::lagHistory)),
                Map.entry("show-columns", step -> with(columns(step), Simulator::showColumns)),
                Map.entry("authorize", step -> authorize(step, folder)),
                Map.entry("default-warehouse", AccountActions::defaultWarehouse),
                Map.entry("expire-session-tokens", step -> Simulator::expireSessionTokens),
                Map.entry("end-sessions", step -> Simulator::endSessions),
                Map.entry("fail", step -> inject(step, failure(step))),
                Map.entry(
                        "hang",
                        step -> inject(
                                step,
                                step.find("for")
                                        .map(Setting::duration)
                                        .map(Fault::delay)
                                        .orElse(Fault.hang()))),
                Map.entry(
                        "slow", step -> inject(step, Fault.slow(step.get("for").duration()))),
                Map.entry("role", AccountActions::role),
                Map.entry("heal", step -> Simulator::heal),
                Map.entry(
                        "clear-journal",
                        step -> simulator -> simulator.journal().clear()));
    }

    private static <T> Consumer<Simulator> with(T argument, BiConsumer<Simulator, T> action) {
        return simulator -> action.accept(simulator, argument);
    }

    private static Quirk[] quirks(Fields step) {
        return step.get("quirks").items().stream()
                .map(item -> item.choice(Quirk.class))
                .toArray(Quirk[]::new);
    }

    private static Consumer<Simulator> defaultWarehouse(Fields step) {
        Optional<String> name = step.find("warehouse")
                .map(value -> QualifiedName.parts(value.text(), 1, "warehouse").get(0));
        return simulator -> simulator.defaultWarehouse(name.orElse(null));
    }

    private static Consumer<Simulator> role(Fields step) {
        String name = step.get("name").text();
        Map<String, List<String>> grants = new LinkedHashMap<>();
        step.find("grants")
                .map(Setting::entries)
                .orElse(Map.of())
                .forEach((privilege, tables) -> grants.put(privilege, tables.texts()));
        List<String> warehouses = step.find("warehouses").map(Setting::texts).orElse(List.of());
        return simulator -> {
            SimulatedRole role = simulator.role(name).revokeAll();
            grants.forEach((privilege, tables) -> tables.forEach(table -> role.grant(privilege, table)));
            warehouses.forEach(role::grantWarehouse);
        };
    }

    private static UnaryOperator<List<String>> columns(Fields step) {
        List<String> added = step.find("add").map(Setting::texts).orElse(List.of());
        List<String> dropped = step.find("drop").map(Setting::texts).orElse(List.of());
        boolean reversed = step.flag("reverse");
        boolean upper = step.flag("upper-case");
        return usual -> {
            List<String> labels = new ArrayList<>(usual);
            labels.removeIf(label -> dropped.stream().anyMatch(label::equalsIgnoreCase));
            labels.addAll(added);
            if (reversed) {
                Collections.reverse(labels);
            }
            return labels.stream()
                    .map(label -> upper ? label.toUpperCase(Locale.ROOT) : label)
                    .toList();
        };
    }

    private static Consumer<Simulator> authorize(Fields step, @Nullable Path folder) {
        String user = step.get("user").text();
        Optional<String> token = step.find("token").map(Setting::text);
        Optional<PublicKey> key = step.find("public-key")
                .map(Setting::text)
                .or(() -> folder == null
                        ? Optional.empty()
                        : step.find("public-key-file").map(file -> read(folder, file)))
                .map(LoginKey::readPublicKey);
        if (token.isEmpty() && key.isEmpty()) {
            throw step.whole.wrong("give a token, a public-key or, in a scenario file, a public-key-file");
        }
        return simulator -> {
            token.ifPresent(value -> simulator.authorizeToken(user, value));
            key.ifPresent(value -> simulator.authorize(user, value));
        };
    }

    private static String read(Path folder, Setting file) {
        try {
            return Files.readString(folder.resolve(file.text()));
        } catch (IOException e) {
            throw file.wrong(folder.resolve(file.text()) + " cannot be read");
        }
    }

    private static Fault failure(Fields step) {
        Optional<Setting> status = step.find("http-status");
        if (status.isPresent()) {
            return Fault.httpStatus(status.get().whole(400, 599));
        }
        int code = step.get("code").whole(1, 999_999);
        return step.find("message")
                .map(message -> Fault.error(code, message.text()))
                .orElse(Fault.error(code));
    }

    private static Fault aim(Fields step, Fault fault) {
        if (step.flag("login")) {
            return fault.onLogin();
        }
        return step.flag("chunks")
                ? fault.onChunks()
                : fault.on(step.find("matching").map(Setting::text).orElse(""));
    }

    private static Consumer<Simulator> inject(Fields step, Fault fault) {
        Fault aimed = aim(step, fault);
        return with(step.find("times").map(times -> aimed.times(times.whole())).orElse(aimed), Simulator::inject);
    }
}
