package dev.landed.job.launcher;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.landed.base.text.Printable;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;

/** Hides secrets in an orchestrator's messages. Those often quote what was sent, and any parameter may be a secret. */
public final class Redaction {
    public static final Redaction NONE = new Redaction(List.of());

    private static final int LONGEST_MESSAGE = 400;

    /** Shorter values are left visible, since hiding them would blank out parts of ordinary words. */
    private static final int SHORTEST_SECRET = 4;

    private final List<String> secrets;

    private Redaction(List<String> secrets) {
        this.secrets = secrets;
    }

    Redaction and(Stream<String> more) {
        return new Redaction(Stream.concat(secrets.stream(), more.filter(secret -> secret.length() >= SHORTEST_SECRET))
                .toList());
    }

    /** Also hides every text in these parameters, however deep. */
    Redaction andValuesOf(JsonNode parameters) {
        return and(texts(parameters));
    }

    /** The words on one line of bounded length, with stars for each secret. */
    public String apply(String words) {
        // Marked first and replaced afterwards, so that secrets which overlap leave nothing of each other.
        BitSet hidden = new BitSet();
        secrets.stream().flatMap(Redaction::spellings).forEach(secret -> {
            for (int at = words.indexOf(secret); at >= 0; at = words.indexOf(secret, at + 1)) {
                hidden.set(at, at + secret.length());
            }
        });
        StringBuilder shown = new StringBuilder();
        int from = 0;
        for (int at = hidden.nextSetBit(0); at >= 0; at = hidden.nextSetBit(from)) {
            shown.append(words, from, at).append("****");
            from = hidden.nextClearBit(at);
        }
        String line = Printable.of(shown.append(words.substring(from))
                .toString()
                .replaceAll("\\s+", " ")
                .strip());
        return line.codePointCount(0, line.length()) <= LONGEST_MESSAGE
                ? line
                : line.substring(0, line.offsetByCodePoints(0, LONGEST_MESSAGE)) + "...";
    }

    /** As it is, and as JSON and Python write it between quotes. */
    private static Stream<String> spellings(String secret) {
        String json = TextNode.valueOf(secret).toString();
        String escaped = json.substring(1, json.length() - 1);
        String python = escaped.replace("\\\"", "\"");
        return Stream.of(secret, escaped, python, python.replace("'", "\\'")).distinct();
    }

    private static Stream<String> texts(JsonNode node) {
        return node.isTextual() ? Stream.of(node.asText()) : node.valueStream().flatMap(Redaction::texts);
    }
}
