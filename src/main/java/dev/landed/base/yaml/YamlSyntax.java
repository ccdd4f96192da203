package dev.landed.base.yaml;

import org.yaml.snakeyaml.composer.ComposerException;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.scanner.ScannerException;

/** Explains a syntax error by the character at which it starts. The parser's own message may quote a secret. */
final class YamlSyntax {
    private YamlSyntax() {}

    static YamlTree.Refused explain(MarkedYAMLException error, String text) {
        // A value or a bracket that was never finished is reported where it starts, not where the parser gave up.
        Mark start = error.getContextMark();
        boolean inValue = start != null && error instanceof ScannerException;
        boolean inBrackets =
                start != null && !(error instanceof ComposerException) && "[{".indexOf(at(start, text)) >= 0;
        Mark mark = inValue || inBrackets ? start : error.getProblemMark();
        String indentation = "check the indentation. A value with quotes inside goes in single quotes as a whole";
        String otherwise = inValue ? "a key lacks its colon, or the space after it" : indentation;
        String cause = switch (at(mark, text)) {
            case '\t' -> "a tab is used for indentation. Use spaces";
            case '*' -> "a value starts with * but names no anchor above it. Put the whole value in single quotes";
            case '@', '`', '%', '!', '&', '|', '>' ->
                "a value starts with one of @ ` % ! & | >. Put the whole value in single quotes";
            case '\'', '"' ->
                inValue
                        ? "a quote is never closed, or a backslash in double quotes starts no known escape"
                        : indentation;
            case '[', '{' -> "a [ or { is not closed, or a comma is missing. Inside them, write ${...} in quotes";
            case ':' -> "a colon is out of place. Check the indentation, or quote the value";
            case '-' ->
                error instanceof ComposerException
                        ? "a second document starts here. Remove the ---, or use include"
                        : otherwise;
            default -> otherwise;
        };
        return new YamlTree.Refused(mark.getLine() + 1, "is not valid YAML: " + cause);
    }

    private static int at(Mark mark, String text) {
        return text.codePoints().skip(mark.getIndex()).findFirst().orElse(' ');
    }
}
