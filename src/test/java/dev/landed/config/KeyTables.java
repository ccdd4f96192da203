package dev.landed.config;

import static java.util.stream.Collectors.joining;

import dev.landed.base.yaml.Keys;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Writes the manual's tables of keys. A page asks for one with {@code <!-- keys: SECTION -->} and {@code <!-- /keys -->}.
 * A section that no page asks for is listed in its parent's table, as in {@code tls.key-file}.
 */
final class KeyTables {
    private static final Pattern BLOCK = Pattern.compile("(?s)<!-- keys: (\\S+) -->.*?<!-- /keys -->");

    private final Map<String, Keys> sections = new HashMap<>();
    private final Set<String> asked;

    KeyTables(Collection<String> pages) {
        collect(Loader.KEYS);
        asked = Set.copyOf(pages.stream()
                .flatMap(page -> BLOCK.matcher(page).results())
                .map(block -> block.group(1))
                .toList());
    }

    /** The page with each of its tables written afresh. */
    String fill(String page) {
        return BLOCK.matcher(page)
                .replaceAll(block -> Matcher.quoteReplacement(
                        "<!-- keys: " + block.group(1) + " -->" + content(block.group(1)) + "<!-- /keys -->"));
    }

    private String content(String name) {
        return switch (name) {
            case "dbt-trigger" -> names(MetaKeys.OF_TRIGGER);
            case "dbt-table" -> names(MetaKeys.OF_TABLE);
            default -> {
                if (!sections.containsKey(name)) {
                    throw new IllegalStateException("No section is named " + name + ". There are " + sections.keySet());
                }
                yield rows(sections.get(name), "")
                        .collect(joining("\n", "\n| Key | Default | Meaning |\n|---|---|---|\n", "\n"));
            }
        };
    }

    private static String names(List<String> keys) {
        return keys.stream().collect(joining("`, `", "`", "`"));
    }

    private Stream<String> rows(Keys keys, String prefix) {
        return keys.all().stream().flatMap(key -> {
            String path = prefix + key.name();
            String byDefault =
                    key.required() ? "required " : key.byDefault() == null ? "" : "`" + key.byDefault() + "` ";
            String row =
                    "| `" + path + "` | " + byDefault + "| " + key.description().replace("|", "\\|") + " |";
            String below = path + (key.schema().containsKey("additionalProperties") ? ".NAME." : ".");
            return Stream.concat(
                    Stream.of(row),
                    within(key.schema())
                            .distinct()
                            .filter(nested -> !asked.contains(nested.name()))
                            .flatMap(nested -> rows(nested, below)));
        });
    }

    private void collect(Keys keys) {
        sections.put(keys.name(), keys);
        keys.all().stream().flatMap(key -> within(key.schema())).forEach(this::collect);
    }

    private static Stream<Keys> within(Object schema) {
        if (schema instanceof Map<?, ?> map) {
            return map.values().stream().flatMap(KeyTables::within);
        }
        if (schema instanceof List<?> list) {
            return list.stream().flatMap(KeyTables::within);
        }
        return schema instanceof Keys keys ? Stream.of(keys) : Stream.empty();
    }
}
