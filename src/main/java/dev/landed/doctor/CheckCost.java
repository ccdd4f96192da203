package dev.landed.doctor;

import dev.landed.check.CheckQuery;
import dev.landed.trigger.Subject;
import java.util.List;

/**
 * What snapshots and checks ask of Snowflake in a day, if each round passes.
 *
 * @param clockReads statements that need no warehouse
 * @param statements those on the reader's warehouse
 */
public record CheckCost(long clockReads, long rounds, long statements) {

    static CheckCost of(List<Subject> subjects, Rates rates) {
        double clockReads = 0;
        double rounds = 0;
        double statements = 0;
        for (Subject subject : subjects) {
            double events = rates.eventsPerDay(subject);
            int queries = CheckQuery.of(subject.checks(), null).size();
            clockReads += subject.trigger().quality().snapshot() ? events : 0;
            rounds += queries > 0 ? events : 0;
            statements += events * queries;
        }
        return new CheckCost(Math.round(clockReads), Math.round(rounds), Math.round(statements));
    }

    /** On an X-Small warehouse, for checks that end within a minute. */
    public double credits() {
        return Forecast.credits(rounds);
    }
}
