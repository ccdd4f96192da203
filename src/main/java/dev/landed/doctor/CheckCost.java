package dev.landed.doctor;

import dev.landed.check.CheckQuery;
import dev.landed.trigger.Input;
import dev.landed.trigger.Subject;
import java.util.List;

/**
 * What snapshots, checks and looks for late rows ask of Snowflake in a day, if each round passes.
 *
 * @param freeStatements those that need no warehouse: reads of the clock, and of tables' columns
 * @param statements those on the reader's warehouse
 */
public record CheckCost(long freeStatements, long rounds, long statements) {

    static CheckCost of(List<Subject> subjects, Rates rates) {
        double freeStatements = 0;
        double rounds = 0;
        double statements = 0;
        for (Subject subject : subjects) {
            double perDay = rates.roundsPerDay(subject);
            long looked = subject.trigger().quality().lateRows() == null
                    ? 0
                    : subject.inputs().stream().filter(Input::fires).count();
            long queries = CheckQuery.of(subject.checks(), null).size() + looked;
            freeStatements += subject.trigger().quality().snapshot() ? perDay * (1 + looked) : 0;
            rounds += queries > 0 ? perDay : 0;
            statements += perDay * queries;
        }
        return new CheckCost(Math.round(freeStatements), Math.round(rounds), Math.round(statements));
    }

    /** On an X-Small warehouse, for checks that end within a minute. */
    public double credits() {
        return Forecast.credits(rounds);
    }
}
