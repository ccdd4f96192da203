package dev.landed.base.yaml;

import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.function.LongPredicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.composer.Composer;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.events.CollectionStartEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.resolver.Resolver;

/** Turns YAML into nodes whose scalars are all text, and refuses what would cost too much to walk. */
final class YamlTree {
    private static final int DEEPEST = 40;
    private static final int MOST_WRITTEN = 400_000;
    private static final int MOST_EXPANDED = 2_000_000;
    private static final int CHARACTERS_PER_VALUE = 20;
    /** The scanner's time grows with the square of a line's length. */
    private static final int LONGEST_LINE = 200_000;

    private static final Pattern NO_BREAK_AS_SYNTAX = Pattern.compile("[ -]*+([\\w.-]++:)?\\u00A0");

    private final IdentityHashMap<Node, Size> anchored = new IdentityHashMap<>();

    private YamlTree() {}

    /** Why a text has no tree. */
    static final class Refused extends RuntimeException {
        private static final long serialVersionUID = 1;
        final int line;

        Refused(int line, String message) {
            super(message);
            this.line = line;
        }
    }

    private record Size(long values, int depth) {
        static final Size ENDLESS = new Size(Integer.MAX_VALUE, 0);
    }

    /** The document's root, or null if it has none. {@code withinBudget} is asked about its number of values. */
    static @Nullable Node parse(String text, LongPredicate withinBudget) {
        checkLines(text);
        LoaderOptions options = new LoaderOptions();
        options.setNestingDepthLimit(DEEPEST);
        options.setCodePointLimit(Integer.MAX_VALUE);
        // Thousands of triggers may share one anchor. What counts is how far the aliases expand.
        options.setMaxAliasesForCollections(Integer.MAX_VALUE);
        CountingParser parser = new CountingParser(text, options);
        try {
            Node root = new Composer(parser, new TextResolver(), options).getSingleNode();
            if (root != null && !withinBudget.test(new YamlTree().measure(root).values())) {
                throw new Refused(0, LoadContext.TOO_MUCH);
            }
            return root;
        } catch (MarkedYAMLException e) {
            throw YamlSyntax.explain(e, text);
        } catch (YAMLException | IllegalArgumentException e) {
            throw new Refused(parser.line, "is not valid YAML, or is nested more than " + DEEPEST + " levels deep");
        }
    }

    static int line(Node node) {
        return node.getStartMark() == null ? 0 : node.getStartMark().getLine() + 1;
    }

    private static void checkLines(String text) {
        Iterator<String> lines = text.lines().iterator();
        for (int number = 1; lines.hasNext(); number++) {
            String line = lines.next();
            if (line.length() > LONGEST_LINE) {
                throw new Refused(number, "has a line longer than 200,000 characters");
            }
            if (NO_BREAK_AS_SYNTAX.matcher(line).lookingAt()) {
                throw new Refused(
                        number, "has a no-break space where YAML needs a plain one. Was it copied from a web page?");
            }
            if (number == 1 && line.startsWith("```")) {
                throw new Refused(number, "starts with a Markdown fence. Remove the lines with ```");
            }
            if (!StreamReader.isPrintable(line)) {
                throw new Refused(number, "has a control character, which YAML does not allow");
            }
        }
    }

    /** The size that a node would have with its aliases written out. Each anchor is measured once. */
    private Size measure(Node node) {
        Size known = node.getAnchor() == null ? null : anchored.putIfAbsent(node, Size.ENDLESS);
        if (known != null) {
            return known;
        }
        if (!node.getTag().startsWith(Tag.PREFIX)) {
            throw new Refused(line(node), "has a value that starts with !, which YAML takes for a tag. Quote it");
        }
        if (node.getAnchor() != null && node.getTag().equals(Tag.NULL)) {
            throw new Refused(line(node), "has a value that starts with &, which YAML takes for an anchor. Quote it");
        }
        long values = node instanceof ScalarNode scalar ? 1 + scalar.getValue().length() / CHARACTERS_PER_VALUE : 1;
        int depth = 0;
        for (Node child : children(node)) {
            Size size = measure(child);
            values += size.values();
            depth = Math.max(depth, size.depth() + 1);
        }
        if (values > MOST_EXPANDED || depth > DEEPEST) {
            throw new Refused(line(node), "has aliases that refer to themselves or expand too far");
        }
        Size size = new Size(values, depth);
        anchored.replace(node, size);
        return size;
    }

    private static List<Node> children(Node node) {
        if (node instanceof MappingNode mapping) {
            return mapping.getValue().stream()
                    .flatMap(entry -> Stream.of(entry.getKeyNode(), entry.getValueNode()))
                    .toList();
        }
        return node instanceof SequenceNode sequence ? sequence.getValue() : List.of();
    }

    /** Knows {@code null} and {@code <<}, and so leaves {@code no}, {@code 1.10} and {@code 010} as they were typed. */
    private static final class TextResolver extends Resolver {
        @Override
        protected void addImplicitResolvers() {
            addImplicitResolver(Tag.MERGE, MERGE, "<");
            addImplicitResolver(Tag.NULL, NULL, "~nN\0");
            addImplicitResolver(Tag.NULL, EMPTY, null);
        }
    }

    /** Stops before the nodes fill the heap. No option of the parser limits their number. */
    private static final class CountingParser extends ParserImpl {
        private int written;
        private int line;

        CountingParser(String text, LoaderOptions options) {
            super(new StreamReader(text), options);
        }

        @Override
        public Event getEvent() {
            Event event = super.getEvent();
            line = event.getStartMark().getLine() + 1;
            if ((event instanceof ScalarEvent || event instanceof CollectionStartEvent) && ++written > MOST_WRITTEN) {
                throw new Refused(line, "has more than 400,000 keys and values. Split it with include");
            }
            return event;
        }
    }
}
