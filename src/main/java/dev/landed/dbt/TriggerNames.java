package dev.landed.dbt;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;
import java.util.Locale;
import java.util.zip.CRC32;

/** A trigger's name from a resource's. It depends on nothing else, since a renamed trigger starts afresh. */
final class TriggerNames {
    private static final int LONGEST = 63;

    private TriggerNames() {}

    static String of(Resource resource) {
        String name = resource.name()
                .toLowerCase(Locale.ROOT)
                .replaceAll("[^a-z0-9]", "-")
                .replaceFirst("^-+", "");
        if (name.equals("tables") || name.equals("scopes")) {
            return "dbt-" + name;
        }
        if (!name.isEmpty() && name.length() <= LONGEST) {
            return name;
        }
        CRC32 checksum = new CRC32();
        checksum.update(resource.id().getBytes(UTF_8));
        String suffix = "-" + HexFormat.of().toHexDigits((int) checksum.getValue());
        return (name.isEmpty() ? "dbt" : name.substring(0, LONGEST - suffix.length())) + suffix;
    }
}
