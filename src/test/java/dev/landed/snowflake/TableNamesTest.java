package dev.landed.snowflake;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.landed.base.text.Glob;
import dev.landed.base.text.Spelling;
import dev.landed.trigger.Subject;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TableNamesTest {
    private static final List<String> LEGAL =
            List.of("a", "Z", "_", "$", "7", ".", "\"", "*", " ", "'", "\\", "/", "%", "\n", "ß", "İ", "表", "🚀");
    private static final List<String> ANY = Stream.concat(LEGAL.stream(), Stream.of(".", ".", "a", "\0", "\ud83d"))
            .toList();

    private final Random random = new Random(1);

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            db.s.t$1                | DB.S.T$1
            "DB"."S"."T"            | DB.S.T
            db . "s" . "a.b"        | DB."s"."a.b"
            db.s."say ""hi""\"      | DB.S."say ""hi""\"
            db.s."*"                | DB.S."*"
            """)
    void namesFollowSnowflakesRules(String written, String canonical) {
        assertThat(TableName.parse(written)).hasToString(canonical);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            s.t          | must have three parts
            db..t        | has an empty part
            db.s."t      | never closed
            db.s."t"x    | outside its quotes
            db.s.my-t    | needs double quotes
            db.s.1t      | needs double quotes
            db.s.t*      | is a pattern
            """)
    void aBadNameIsExplained(String written, String problem) {
        assertThatThrownBy(() -> TableName.parse(written)).hasMessageContaining(problem);
    }

    @Test
    void anyLegalNameSurvivesBeingWrittenAndMatchesOnlyItself() {
        for (int i = 0; i < 5000; i++) {
            TableName name =
                    new TableName(text(LEGAL, 1, 4), text(LEGAL, 1, 4), text(LEGAL, 1, i % 100 == 0 ? 255 : 6));
            TablePattern pattern = TablePattern.parse(name.toString());

            assertThat(TableName.parse(name.toString())).isEqualTo(name);
            assertThat(Subject.tableOf("gold/" + name)).contains(name);
            assertThat(pattern).isEqualTo(TablePattern.exactly(name));
            assertThat(pattern.matches(name)).isTrue();
            assertThat(pattern.matches(new TableName(name.database(), name.schema(), name.table() + "x")))
                    .isFalse();
        }
    }

    @Test
    void anyTextIsAPatternThatPrintsAsItselfOrAClearError() {
        int parsed = 0;
        for (int i = 0; i < 30_000; i++) {
            String text = anyPart() + "." + anyPart() + "." + anyPart();
            TablePattern pattern;
            try {
                pattern = TablePattern.parse(text);
            } catch (IllegalArgumentException e) {
                assertThat(e).hasMessageStartingWith("'" + text + "' ");
                continue;
            }
            parsed++;
            assertThat(TablePattern.parse(pattern.toString())).isEqualTo(pattern);
        }
        assertThat(parsed).isGreaterThan(1000);
    }

    @Test
    void hugeInputIsRefusedWithoutExhaustingTheStack() {
        for (String piece : List.of("a", "1", "*", "\"\"", ".a")) {
            assertThatThrownBy(() -> TablePattern.parse("db.s." + piece.repeat(100_000)))
                    .isInstanceOf(IllegalArgumentException.class);
        }
        assertThat(Glob.matches("*a".repeat(100) + "*b", "a".repeat(255))).isFalse();
    }

    @Test
    void globsAgreeWithRegularExpressions() {
        for (int i = 0; i < 20_000; i++) {
            String pattern = text(List.of("a", "b", "*"), 0, 6);
            String text = text(List.of("a", "b"), 0, 7);

            assertThat(Glob.matches(pattern, text))
                    .as("%s on %s", pattern, text)
                    .isEqualTo(text.matches(pattern.replace("*", ".*")));
        }
    }

    @ParameterizedTest
    @CsvSource({"tabels,tables", "When,when", "min-intervall,min-interval", "schedule,", "x,"})
    void aSlipFindsItsWordAndAStrangerDoesNot(String typed, String meant) {
        assertThat(Spelling.nearest(typed, List.of("tables", "labels", "when", "min-interval")))
                .isEqualTo(Optional.ofNullable(meant));
    }

    private String anyPart() {
        return switch (random.nextInt(3)) {
            case 0 -> text(ANY, 0, 4);
            case 1 -> '"' + text(ANY, 1, 4) + '"';
            default -> text(List.of("a", "Z", "_", "a", "7", "$", "*"), 1, 3);
        };
    }

    private String text(List<String> pieces, int least, int most) {
        return random.ints(random.nextInt(least, most + 1), 0, pieces.size())
                .mapToObj(pieces::get)
                .collect(joining());
    }
}
