package dev.landed.base.yaml;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BigIntegerNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.nodes.ScalarNode;

/** The booleans and numbers of YAML 1.2, for values that no key gives a type. SnakeYAML knows only those of 1.1. */
public final class PlainScalars {
    private static final int LONGEST = 100;
    private static final Pattern BOOLEAN = Pattern.compile("true|True|TRUE|false|False|FALSE");
    private static final Pattern OCTAL_OR_HEX = Pattern.compile("0o[0-7]+|0x\\p{XDigit}+");

    /** Without leading zeros: parsers disagree on what number 010 is, and whoever writes it means a code. */
    private static final Pattern DECIMAL =
            Pattern.compile("[-+]?((0|[1-9]\\d*)(\\.\\d*)?|\\.\\d+)([eE][-+]?\\d{1,3})?");

    private static final Pattern LIKE_A_VERSION = Pattern.compile("[1-9]\\d*\\.[1-9]\\d*0");

    private PlainScalars() {}

    /** The boolean or number, or empty if it is text. JSON has no infinity, so {@code .inf} is text too. */
    public static Optional<JsonNode> typed(ScalarNode scalar, Consumer<String> warn) {
        String text = scalar.getValue();
        if (!scalar.isPlain() || text.length() > LONGEST) {
            return Optional.empty();
        }
        if (BOOLEAN.matcher(text).matches()) {
            return Optional.of(BooleanNode.valueOf(Boolean.parseBoolean(text)));
        }
        if (OCTAL_OR_HEX.matcher(text).matches()) {
            return Optional.of(
                    BigIntegerNode.valueOf(new BigInteger(text.substring(2), text.startsWith("0x") ? 16 : 8)));
        }
        if (LIKE_A_VERSION.matcher(text).matches()) {
            warn.accept("is a number, so its last zero may be lost. Quote it if it is text, or leave the zero out");
        }
        return DECIMAL.matcher(text).matches()
                ? Optional.of(DecimalNode.valueOf(new BigDecimal(text)))
                : Optional.empty();
    }
}
