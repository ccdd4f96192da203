package dev.landed.dbt;

import com.fasterxml.jackson.databind.JsonNode;
import dev.landed.check.UserSql;
import dev.landed.snowflake.Identifiers;
import dev.landed.snowflake.TableName;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A data test of a dbt project, and the check that it can become. */
record DataTest(String id, JsonNode fields) {
    static final Set<String> FIELDS = Set.of("name", "test_metadata", "attached_node", "depends_on", "config");

    private static final Pattern SOURCE = Pattern.compile("source\\('([^']*)', *'([^']*)'\\)");
    private static final Pattern THRESHOLD = Pattern.compile("(?:!=|<>) *0|(>=?) *(\\d{1,18})");
    private static final Pattern PLAIN_VALUE = Pattern.compile("(?i)-?\\d+(\\.\\d+)?|true|false");

    /** Why a test cannot become a check, in words that follow "because". */
    static final class Untranslatable extends Exception {
        private static final long serialVersionUID = 1;

        Untranslatable(String why) {
            super(why);
        }
    }

    String name() {
        return fields.path("name").asText();
    }

    /** The ids of what it tests. A test that is written as SQL has no one model, so it counts for all that it reads. */
    List<String> tested() {
        if (fields.path("attached_node").isTextual()) {
            return List.of(fields.get("attached_node").asText());
        }
        Matcher source = SOURCE.matcher(arguments().path("model").asText());
        return source.find()
                ? parents().stream()
                        .filter(parent -> parent.endsWith("." + source.group(1) + "." + source.group(2)))
                        .toList()
                : parents();
    }

    /** The keys of the check, but for its name and table. */
    Map<String, Object> asCheck(Map<String, Resource> resources, TestMacros macros) throws Untranslatable {
        JsonNode config = fields.path("config");
        if (!config.path("enabled").asBoolean(true)) {
            throw new Untranslatable("dbt has disabled it, as it does when a model that it refers to is disabled");
        }
        Map<String, Object> check = new LinkedHashMap<>(expectation(resources, macros));
        if (config.hasNonNull("limit")
                || !config.path("fail_calc").asText("count(*)").replace(" ", "").equalsIgnoreCase("count(*)")) {
            throw new Untranslatable("it has its own limit or fail_calc");
        }
        String where = config.path("where").asText("").strip();
        if (!where.isEmpty()) {
            Optional<String> filter = macros.replacing(TestMacros.FILTER);
            if (filter.isPresent()) {
                throw new Untranslatable("its where goes through " + filter.get() + ", which may rewrite it."
                        + " Add it under meta.landed.checks, with its where in plain SQL");
            }
            check.put("where", Meta.literal(parsed("its where", where, UserSql::fragment)));
        }
        boolean warns = config.path("severity").asText("").strip().equalsIgnoreCase("warn");
        long allowed = allowedFailures(warns ? "warn_if" : "error_if");
        if (allowed > 0) {
            check.put("max-failures", allowed);
        }
        if (warns) {
            check.put("severity", "warn");
        }
        return check;
    }

    private Map<String, Object> expectation(Map<String, Resource> resources, TestMacros macros) throws Untranslatable {
        String kind = fields.path("test_metadata").path("name").asText("");
        if (kind.isEmpty()) {
            throw new Untranslatable("it is written as SQL. Add it as a sql check under meta.landed.checks");
        }
        if (!isDbtsOwn(kind)) {
            throw new Untranslatable(kind + " is not one of dbt's own four generic tests");
        }
        Optional<String> replaced = macros.replacing("test_" + kind);
        if (replaced.isPresent()) {
            throw new Untranslatable(
                    replaced.get() + " takes the place of dbt's " + kind + ", and may count something else");
        }
        String column = column("column_name");
        return switch (kind) {
            case "not_null" -> Map.of("not-null", column);
            case "unique" -> Map.of("unique", column);
            case "accepted_values" ->
                Map.of("accepted-values", new TreeMap<>(Map.of("column", column, "values", values())));
            case "relationships" ->
                Map.of(
                        "relationships",
                        new TreeMap<>(
                                Map.of("column", column, "to", parentTable(resources), "field", column("field"))));
            default -> throw new Untranslatable("Landed has no check like " + kind);
        };
    }

    /** A package may have a test of the same name. For a test with a long name, dbt 2 may list no macros at all. */
    private boolean isDbtsOwn(String kind) {
        JsonNode macros = fields.at("/depends_on/macros");
        return macros.isEmpty()
                ? TestMacros.KINDS.contains(kind)
                        && fields.at("/test_metadata/namespace").asText("").matches("|dbt")
                : macros.valueStream().anyMatch(macro -> macro.asText().equals("macro.dbt.test_" + kind));
    }

    private String column(String argument) throws Untranslatable {
        String written = arguments().path(argument).asText("").strip();
        try {
            Identifiers.column(written);
        } catch (IllegalArgumentException e) {
            throw new Untranslatable("its " + argument + " is not the name of one column");
        }
        return Meta.literal(written);
    }

    /** dbt pastes each value into its SQL, between quotes unless it is told not to. Both it and Landed accept null anyway. */
    private List<String> values() throws Untranslatable {
        JsonNode list = arguments().path("values");
        List<JsonNode> given =
                list.valueStream().filter(value -> !value.isNull()).toList();
        boolean quoted = arguments().path("quote").asBoolean(true);
        boolean plain = list.isArray()
                && !given.isEmpty()
                && given.stream()
                        .allMatch(value -> value.isValueNode()
                                && (quoted
                                        ? !value.asText().matches("(?s).*(\\{[{%]|\\\\).*")
                                        : PLAIN_VALUE.matcher(value.asText()).matches()));
        if (!plain) {
            throw new Untranslatable("its values are not a plain list of texts or numbers");
        }
        return given.stream()
                .map(value -> Meta.literal(pasted(value, quoted).replace("''", "'")))
                .toList();
    }

    /** Jinja spells a boolean as Python does, which matters between quotes. */
    private static String pasted(JsonNode value, boolean quoted) {
        if (value.isBoolean() && quoted) {
            return value.asBoolean() ? "True" : "False";
        }
        return value.asText();
    }

    /** The test depends on its own model and on the one that it refers to, which may be the same. */
    private String parentTable(Map<String, Resource> resources) throws Untranslatable {
        List<String> own = tested();
        Optional<Resource> parent = parents().stream()
                .filter(id -> !own.contains(id))
                .findFirst()
                .or(() -> own.stream().findFirst())
                .map(resources::get)
                .filter(found -> !found.relation().isEmpty()
                        && arguments().path("to").asText().matches("(?s).*\\b(ref|source) *\\(.*"));
        if (parent.isEmpty()) {
            throw new Untranslatable("what it refers to is not a table or a view of this project");
        }
        return Meta.literal(parsed(
                "its to", parent.get().relation(), name -> TableName.parse(name).toString()));
    }

    private long allowedFailures(String key) throws Untranslatable {
        Matcher threshold =
                THRESHOLD.matcher(fields.path("config").path(key).asText("!= 0").strip());
        if (threshold.matches() && threshold.group(1) == null) {
            return 0;
        }
        long allowed = threshold.matches()
                ? Long.parseLong(threshold.group(2)) - (threshold.group(1).equals(">=") ? 1 : 0)
                : -1;
        if (allowed < 0) {
            throw new Untranslatable("its " + key + " is not of the form > N");
        }
        return allowed;
    }

    private static String parsed(String what, String text, UnaryOperator<String> parser) throws Untranslatable {
        try {
            return parser.apply(text);
        } catch (IllegalArgumentException e) {
            throw new Untranslatable(what + " " + e.getMessage());
        }
    }

    private JsonNode arguments() {
        return fields.path("test_metadata").path("kwargs");
    }

    private List<String> parents() {
        return fields.path("depends_on")
                .path("nodes")
                .valueStream()
                .map(JsonNode::asText)
                .toList();
    }
}
