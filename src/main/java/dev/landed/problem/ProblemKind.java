package dev.landed.problem;

import static java.time.Duration.ZERO;
import static java.time.Duration.ofMinutes;

import java.time.Duration;

/**
 * Everything that can be wrong, with causes before their effects. Each kind says what it is about, and how long it must
 * last before it becomes an alert.
 */
public enum ProblemKind {
    // A daemon with one of these two can store nothing, and so send nothing. Its heartbeat stops instead.
    STORE_REFUSES_WRITES(About.DAEMON, ZERO, "The store refuses writes"),
    NO_LEADER(About.DAEMON, ZERO, "No replica is leading"),

    LOOP_FAILING(About.DAEMON, ofMinutes(5), "%s keeps failing"),
    DAMAGED_ROW(About.DAEMON, ofMinutes(5), "The store's row %s is damaged"),
    STORE_SHORT_OF_SPACE(About.DAEMON, ofMinutes(5), "The store is short of space"),
    CLOCKS_APART(About.DAEMON, ofMinutes(5), "Landed's clock and Snowflake's are apart"),
    HISTORY_FAILING(About.DAEMON, ofMinutes(5), "Refresh history cannot answer"),
    EDIT_REFUSED(About.DAEMON, ofMinutes(1), "The last edit of the configuration was refused"),
    RESTART_NEEDED(About.DAEMON, ofMinutes(1), "An edit of the configuration waits for a restart"),
    TEAM_BROKEN(About.TEAM, ofMinutes(1), "The files of the team %s are broken"),

    // Rebuilds and networks flicker, so a scope must be unreadable, or a table missing, for a while.
    UNREACHABLE(About.SCOPE, ofMinutes(2), "Scope %s cannot be read"),
    READ_OVERDUE(About.SCOPE, ofMinutes(5), "The read of %s is overdue"),
    NOT_VISIBLE(About.TABLE, ofMinutes(2), "%s is not visible"),
    SUSPENDED(About.TABLE, ZERO, "%s is suspended"),
    STALE(About.TABLE, ZERO, "%s is stale"),

    SUBSCRIBER_GONE(About.SUBSCRIBER, ZERO, "Subscriber %s wants no more events"),
    SUBSCRIBER_FAILING(About.SUBSCRIBER, ofMinutes(5), "Subscriber %s is failing"),
    PARKED(About.SUBSCRIBER, ZERO, "Subscriber %s has parked events"),
    SUBSCRIBER_REMOVED(About.SUBSCRIBER, ZERO, "Events wait for %s, which was removed"),
    JOB_REMOVED(About.JOB, ZERO, "Runs wait for %s, which was removed"),

    NO_MATCH(About.SUBJECT, ofMinutes(15), "%s has a pattern that matches nothing"),
    HELD(About.SUBJECT, ofMinutes(15), "%s is held"),
    SKEWED(About.SUBJECT, ofMinutes(15), "%s is skewed"),
    CHECK_FAILED(About.SUBJECT, ZERO, "%s has failed a check"),
    JOB_STUCK(About.SUBJECT, ofMinutes(15), "%s is stuck"),
    JOB_FAILED(About.SUBJECT, ZERO, "%s has failed"),
    LATE(About.SUBJECT, ZERO, "%s is late");

    /** What the name of a problem is the name of. */
    public enum About {
        DAEMON,
        TEAM,
        SCOPE,
        TABLE,
        SUBJECT,
        JOB,
        SUBSCRIBER
    }

    private final About about;
    private final Duration delay;
    private final String headline;

    ProblemKind(About about, Duration delay, String headline) {
        this.about = about;
        this.delay = delay;
        this.headline = headline;
    }

    public About about() {
        return about;
    }

    public Duration delay() {
        return delay;
    }

    /** Such as {@code churn is late}. */
    public String headline(String name) {
        return headline.replace("%s", name);
    }

    /** Whether it goes out as a health event, which subscribers can have without any other alert. */
    public boolean ofHealth() {
        return about == About.TABLE || this == UNREACHABLE;
    }

    /** Whether it may come from a table upstream. */
    public boolean hasRootCause() {
        return this == STALE || this == SUSPENDED || this == LATE || this == HELD;
    }

    /** A failure is news even if it is over before anyone was told. */
    boolean sentEvenIfOver() {
        return delay.isZero() && about != About.TABLE;
    }

    /** Tables are skewed for a while at every refresh, so that is no problem until it has lasted. */
    boolean normalAtFirst() {
        return this == SKEWED;
    }
}
