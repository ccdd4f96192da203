package dev.landed.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.config.Config;
import dev.landed.config.Given;
import dev.landed.snowflake.Account;
import dev.landed.snowflake.JdbcAccount;
import dev.landed.snowflake.ReadFailure;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** What each kind of check counts, on any engine that takes Snowflake's SQL. */
abstract class CountingContract {
    static final String ODD = "\"an \"\"odd\"\"; --\"";
    static final String PARENTS = "checked.public.\"the parents\"";
    static final List<String> COLUMNS = List.of("id", "day", ODD);
    static final Object[][] CHILDREN = {
        {1, 1, "a"},
        {1, 1, "it's"},
        {1, 2, "back\\slash"},
        {2, 1, ""},
        {2, null, " "},
        {null, 1, null},
        {null, 1, "x"},
        {9, null, "x"}
    };

    /** An account in which checked.public.children has those rows, and the parents have the ids 1, 1, 2 and null. */
    abstract String url() throws Exception;

    abstract @Nullable Instant asOf(Account account) throws ReadFailure;

    @Test
    void eachCheckCountsAsDbtDoes() throws Exception {
        Config config = Given.config("""
                snowflake: {account: fakesnow, user: any, properties: {password: any}, url: '%s', reader: {warehouse: xs}}
                subscribers: {console: {stdout: {}}}
                x-odd: &odd |-
                  %s
                triggers:
                  t:
                    tables: [checked.public.children]
                    checks:
                      - {name: rows-with-a-null.2, not-null: id}
                      - {name: rows-with-any-null.4, not-null: [id, day]}
                      - {name: repeated-values.2, unique: id}
                      - {name: repeated-keys.1, unique: [id, day]}
                      - {name: filtered.1, unique: id, where: "day = 1 -- (the first; only"}
                      - {name: other-values.2, accepted-values: {column: *odd, values: [a, it's, back\\slash, ""]}}
                      - {name: other-numbers.1, accepted-values: {column: id, values: [1, 2]}}
                      - {name: orphans.1, relationships: {column: id, to: '%3$s', field: id}}
                      - {name: filtered-orphans.0, relationships: {column: id, to: '%3$s', field: id}, where: day IS NOT NULL}
                      - {name: own.3, sql: "SELECT * FROM {{ table }} WHERE id = 1 AND ';' <> ')';"}
                      - name: commented.1
                        sql: |
                          -- was {{ ref('children') }}; see /* the old one
                          SELECT * FROM {{ table }} WHERE id = 9 AND '{{ table }}' <> '{{ x }}'; -- it's rare
                          /* the end */
                      - name: joined.4
                        where: day = 1 AND id < 2
                        sql: |
                          WITH known AS (SELECT id FROM {{ table %3$s }})
                          SELECT c.id FROM {{table}} c JOIN known ON known.id = c.id -- twice each
                """.formatted(url(), ODD, PARENTS));
        List<DataCheck> checks = config.triggers().get(0).subject().checks();

        try (JdbcAccount account = new JdbcAccount(config.snowflake())) {
            List<CheckQuery> queries = CheckQuery.of(checks, asOf(account));
            assertThat(queries).hasSize(4);
            for (CheckQuery query : queries) {
                // A check's name ends in the count that it must give.
                assertThat(account.count(query, "t", new CompletableFuture<>()))
                        .as(query.sql())
                        .isEqualTo(Stream.concat(
                                        query.checks().stream()
                                                .map(check -> Long.valueOf(
                                                        check.name().replaceAll(".*\\.", ""))),
                                        Stream.of(1L).filter(anyRows -> query.looksForRows()))
                                .toList());
            }
        }
    }
}
