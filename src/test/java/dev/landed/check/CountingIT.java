package dev.landed.check;

import static java.util.stream.Collectors.joining;

import dev.landed.snowflake.Account;
import dev.landed.testing.Fakesnow;
import java.time.Instant;
import java.util.stream.Stream;

/** On fakesnow, as an outside judge of the dialect. It has no Time Travel. */
class CountingIT extends CountingContract {

    @Override
    String url() throws Exception {
        String rows = Stream.of(CHILDREN)
                .map(row -> "(%s, %s, %s)".formatted(row[0], row[1], row[2] == null ? null : "$$" + row[2] + "$$"))
                .collect(joining(", "));
        Fakesnow.shared()
                .execute(
                        "CREATE DATABASE checked",
                        "CREATE SCHEMA IF NOT EXISTS checked.public",
                        "CREATE TABLE checked.public.children (id INT, day INT, " + ODD + " VARCHAR)",
                        "INSERT INTO checked.public.children VALUES " + rows,
                        "CREATE TABLE " + PARENTS + " (id INT)",
                        "INSERT INTO " + PARENTS + " VALUES (1), (1), (2), (NULL)");
        return Fakesnow.shared().url();
    }

    @Override
    Instant asOf(Account account) {
        return null;
    }
}
