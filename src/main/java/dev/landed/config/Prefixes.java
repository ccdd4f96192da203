package dev.landed.config;

import dev.landed.base.yaml.Key;
import dev.landed.base.yaml.Scalars;
import dev.landed.base.yaml.Section;
import java.util.Optional;

/** The {@code prefix} of an {@code include} entry or of a token. */
public final class Prefixes {
    private Prefixes() {}

    /** The hyphen keeps {@code s} from covering {@code sales-daily}, the subject {@code scopes/..} and {@code SECRET}. */
    public static String parse(String text) {
        Scalars.require(
                text.matches("[a-z0-9][a-z0-9-]{0,60}-"),
                "'" + text
                        + "' is not a prefix. Use lower-case letters, digits and hyphens, and end with a hyphen, as in growth-");
        return text;
    }

    /** The prefix, which is empty text if the key is left out, or nothing if it is wrong. A blank one would lift every limit. */
    static Optional<String> read(Section section, Key<Optional<String>> key) {
        if (!section.entries().containsKey(key.name())) {
            return Optional.of("");
        }
        if (!section.value(key).isSet()) {
            section.value(key).problem("is empty. Give a prefix such as growth-, or leave the key out");
        }
        return section.get(key);
    }
}
