package dev.landed.event.template;

import dev.landed.base.yaml.Place;
import java.util.regex.Pattern;

/**
 * Tells the secrets among a template's values by their names. Not every variable can be taken for one, since staging and
 * production often share a file and differ only in their variables.
 */
final class SecretNames {
    private static final String ENDING =
            "(?i:password|passwd|passphrase|secret|token|credentials?|(?:api|access|private|secret)[_-]?key)";
    private static final Pattern NAME = Pattern.compile(ENDING + "$");

    /** A variable, which may have a default, or a file, which may have an extension. */
    private static final Pattern REFERENCE =
            Pattern.compile("(?<!\\$)\\$\\{[^{}]*?" + ENDING + "(?::-[^{}]*+|\\.\\w++)?\\s*+}");

    private SecretNames() {}

    static boolean isOne(String name) {
        return NAME.matcher(name).find();
    }

    /** The text with its variables and files filled in, except those that are secrets. */
    static String textWithoutSecrets(String written, Place place) {
        try {
            return place.interpolation().apply(REFERENCE.matcher(written).replaceAll("*"));
        } catch (IllegalArgumentException e) {
            // Reading the text itself has noted the problem, so this configuration will not be used.
            return "";
        }
    }
}
