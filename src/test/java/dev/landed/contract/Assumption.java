package dev.landed.contract;

import dev.landed.base.text.Words;

/** What Landed assumes of Snowflake. docs/snowflake.md lists each under this name, with what follows if it is wrong. */
enum Assumption {
    SHOW_NAMES_A_VERSION(ShowChecks::namesAVersion),
    SHOW_COUNTS_ROWS(ShowChecks::countsRows),
    STATES_AND_LAGS_ARE_KNOWN(ShowChecks::statesAndLagsAreKnown),
    SHOW_NEEDS_NO_WAREHOUSE(ShowChecks::needsNoWarehouse),
    SHOW_PAGES_BY_NAME(ShowChecks::pagesByName),
    NO_TIMESTAMP_BEFORE_A_REFRESH(ShowChecks::hasNoTimestampBeforeARefresh),
    TIMESTAMP_MOVES_AT_COMMIT(ShowChecks::movesAtCommit),
    TIMESTAMP_MOVES_WITHOUT_DATA(ShowChecks::movesWithoutData),
    A_REPLACED_TABLE_IS_NEW(ShowChecks::aReplacedTableIsNew),
    A_DISABLED_SCHEDULER_SHOWS(ShowChecks::aDisabledSchedulerShows),
    TOKENS_FOLLOW_WRITES(ShowChecks::tokensFollowWrites),
    TOKENS_NEED_NO_WAREHOUSE(ShowChecks::tokensNeedNoWarehouse),
    A_MISSING_TOKEN_HAS_ITS_CODE(ShowChecks::aMissingTokenHasItsCode),
    HISTORY_NEEDS_A_WAREHOUSE(HistoryChecks::needsAWarehouse),
    HISTORY_FOLLOWS_SHOW(HistoryChecks::followsShow),
    HISTORY_MATCHES_NAMES(HistoryChecks::matchesNames),
    HISTORY_IS_BOUNDED_BY_DATA_TIME(HistoryChecks::isBoundedByDataTime),
    HISTORY_SHOWS_EVERY_WRITE(HistoryChecks::showsEveryWrite),
    A_FAILED_INPUT_IS_MARKED(HistoryChecks::marksAFailedInput),
    REFRESHES_FALL_ON_A_GRID(HistoryChecks::refreshesFallOnAGrid),
    TIME_TRAVEL_FOLLOWS_COMMITS(RowChecks::timeTravelFollowsCommits),
    THE_CLOCK_ORDERS_COMMITS(RowChecks::theClockOrdersCommits),
    COMMITS_ARE_SEEN_AT_ONCE(RowChecks::commitsAreSeenAtOnce),
    EXPLAIN_FINDS_MISTAKES(RowChecks::explainFindsMistakes),
    DESCRIBE_NAMES_TYPES(RowChecks::describeNamesTypes),
    HASHES_SURVIVE_A_REBUILD(RowChecks::hashesSurviveARebuild),
    HASHES_SEE_CHANGES(RowChecks::hashesSeeChanges),
    A_POLICY_HIDES_ROWS_NOT_COUNTS(RowChecks::aPolicyHidesRowsNotCounts),
    ONLY_REFRESHES_CHANGE_ROWS(RowChecks::onlyRefreshesChangeRows),
    THE_DAEMON_CHECKS_AND_RESTATES(DaemonCheck::checksAndRestates);

    /** Returns if the assumption holds, and throws an AssertionError if it does not. */
    interface Question {
        void put(Scratch account) throws Exception;
    }

    enum Verdict {
        CONFIRMED,
        REFUTED,
        NOT_TESTED
    }

    record Finding(Verdict verdict, String why) {}

    @SuppressWarnings("ImmutableEnumChecker")
    private final Question question;

    Assumption(Question question) {
        this.question = question;
    }

    /** An error on the way, such as a missing privilege, proves nothing either way. */
    Finding test(Scratch account) {
        account.note(Words.of(this));
        try {
            question.put(account);
            return new Finding(Verdict.CONFIRMED, "");
        } catch (AssertionError refuted) {
            return new Finding(Verdict.REFUTED, String.valueOf(refuted.getMessage()));
        } catch (Exception e) {
            return new Finding(Verdict.NOT_TESTED, String.valueOf(e.getMessage()));
        }
    }
}
