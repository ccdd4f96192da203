package dev.landed.poll;

import static java.util.Comparator.naturalOrder;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.landed.problem.ProblemKind;
import dev.landed.problem.ProblemOutcome;
import dev.landed.problem.Problems;
import dev.landed.snowflake.HistoryRequest;
import dev.landed.snowflake.ListedTable;
import dev.landed.snowflake.ReadFailure;
import dev.landed.snowflake.Refresh;
import dev.landed.snowflake.Signal;
import dev.landed.snowflake.TableName;
import dev.landed.snowflake.TableState;
import dev.landed.snowflake.Version;
import dev.landed.stage.DueSubjects;
import dev.landed.stage.Lookup;
import dev.landed.stage.Stage;
import dev.landed.stage.WatchList;
import dev.landed.stage.WatchWiring;
import dev.landed.store.Term;
import dev.landed.store.Tx;
import dev.landed.trigger.Cursor;
import dev.landed.trigger.CursorEntry;
import dev.landed.trigger.Cursors;
import dev.landed.trigger.Decision;
import dev.landed.trigger.HistoryEvidence;
import dev.landed.trigger.Input;
import dev.landed.trigger.LogFields;
import dev.landed.trigger.State;
import dev.landed.trigger.Subject;
import dev.landed.trigger.Subjects;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The backstop of {@code fire-on: change}: rounds of refresh history for the subjects held as {@code unchanged}. A round
 * may wake a warehouse, so its time is stored before it starts and no crash can make rounds more frequent.
 */
public final class HistoryRounds implements Stage {
    private static final Logger LOG = LoggerFactory.getLogger(HistoryRounds.class);
    private static final int BATCH = 1_000;
    private static final Duration FAULT_SHOWN_FOR = Duration.ofDays(1);
    private static final String OUTLIVED =
            "it was last checked more than seven days ago, and Snowflake keeps no older refresh history";

    private final Term term;
    private final @Nullable Duration interval;
    private final ScopePollers pollers;
    private final WatchWiring wiring;
    private final DueSubjects due;
    private final Lookup<Deque<Question>, Map<Question, Refresh>> round;
    private Instant notBefore = Instant.MIN;
    private boolean wanted;
    private @Nullable String fault;
    private LogFields faultFields = LogFields.NONE;

    /** Only a round clears a fault, and there may never be another, so a fault is shown until this time. */
    private @Nullable Instant faultExpires;

    /** Was this table written between a subject's entry and the refresh at {@code dataTimestamp}? */
    private record Question(
            String subject, TableName table, CursorEntry.At entry, HistoryEvidence known, Instant dataTimestamp) {}

    public HistoryRounds(
            Term term, @Nullable Duration interval, ScopePollers pollers, DueSubjects due, WatchWiring wiring) {
        this.interval = interval;
        this.due = due;
        this.term = term;
        this.pollers = pollers;
        this.wiring = wiring;
        round = new Lookup<>(wiring);
        faultExpires = wiring.clock().instant().plus(FAULT_SHOWN_FOR);
    }

    /** Hears what the rule has decided. */
    public void decided(Map<String, Decision.Hold> holds) {
        wanted |= holds.values().stream().anyMatch(hold -> hold.state() == State.UNCHANGED);
    }

    @Override
    public void plan(WatchList watchList, Instant now) {}

    /** Starts a round, or stores part of one. */
    @Override
    public Instant step(WatchList watchList, Instant now) {
        if (faultExpires != null && now.isAfter(faultExpires)) {
            term.update(
                    tx -> new Problems(tx).endThose(ProblemKind.HISTORY_FAILING, any -> true, ProblemOutcome.REMOVED));
            faultExpires = null;
        }

        if (round.ended().isPresent()) {
            storeSome(round.ended().get(), now);
            // The subjects that were answered are due.
            return now;
        }
        if (round.idle() && wanted && interval != null && !now.isBefore(notBefore)) {
            notBefore = term.read(tx -> tx.daemon().lastHistoryRound())
                    .map(last -> last.plus(interval))
                    .orElse(now);
            if (!now.isBefore(notBefore)) {
                start(watchList, now);
            }
        }
        return WHEN_WOKEN;
    }

    private void start(WatchList watchList, Instant now) {
        List<Question> questions = term.read(tx -> questions(tx, watchList));
        List<Question> answerable = questions.stream()
                .filter(question -> !question.known().outlivedHistory(now))
                .toList();
        if (!answerable.isEmpty()) {
            term.update(tx -> tx.daemon().startHistoryRound(now));
            wiring.meters().counter("landed.history.rounds").increment();
        }
        wanted = false;
        if (!questions.isEmpty()) {
            fault = null;
            List<ListedTable> listed = pollers.all().stream()
                    .filter(poller -> poller.signal() == Signal.REFRESH)
                    .flatMap(poller -> poller.visible().stream().flatMap(table -> poller.listing(table).stream()))
                    .toList();
            round.ask(new ArrayDeque<>(questions), () -> answerable.isEmpty() ? Map.of() : read(answerable, listed));
        }
    }

    /** Folds the rows as they arrive, into one for each question that has any. */
    private Map<Question, Refresh> read(List<Question> questions, List<ListedTable> listed) throws ReadFailure {
        Map<TableName, List<Question>> byTable = questions.stream().collect(groupingBy(Question::table));
        Map<TableName, Instant> after = questions.stream()
                .collect(toMap(
                        Question::table,
                        question -> question.known().checkedThrough(),
                        (a, b) -> a.isBefore(b) ? a : b));
        Instant through = questions.stream()
                .map(Question::dataTimestamp)
                .max(naturalOrder())
                .orElseThrow();
        IdentityHashMap<Question, Refresh> folded = new IdentityHashMap<>();
        wiring.account().history(new HistoryRequest(after, through, listed), (table, row) -> {
            for (Question question : byTable.getOrDefault(table, List.of())) {
                if (question.known().needs(row, question.dataTimestamp())) {
                    folded.merge(question, row, Refresh::and);
                }
            }
        });
        return Collections.unmodifiableMap(folded);
    }

    private List<Question> questions(Tx tx, WatchList watchList) {
        List<String> held = new Subjects(tx).namesIn(State.UNCHANGED);
        List<Question> questions = new ArrayList<>();
        for (int from = 0; from < held.size(); from += BATCH) {
            questions.addAll(questions(tx, watchList, held.subList(from, Math.min(held.size(), from + BATCH))));
        }
        return questions;
    }

    private List<Question> questions(Tx tx, WatchList watchList, List<String> held) {
        Map<String, Cursor> cursors = new Cursors(tx).of(held);
        List<Question> questions = new ArrayList<>();
        for (Subject subject :
                held.stream().flatMap(name -> watchList.subject(name).stream()).toList()) {
            Cursor cursor = cursors.getOrDefault(subject.name(), Cursor.NONE);
            for (Input input : subject.inputs()) {
                if (input.fires()
                        && cursor.entries().get(input.name()) instanceof CursorEntry.At entry
                        && entry.table().version() instanceof Version.Refresh
                        && pollers.reading(input) instanceof TableState.Filled filled
                        && filled.version() instanceof Version.Refresh seen) {
                    HistoryEvidence known = entry.history();
                    if (!known.provesUnchanged(seen.dataTimestamp())) {
                        questions.add(new Question(subject.name(), input.name(), entry, known, seen.dataTimestamp()));
                    }
                }
            }
        }
        return questions;
    }

    private void storeSome(Lookup.Result<Deque<Question>, Map<Question, Refresh>> result, Instant now) {
        Deque<Question> asked = result.question();
        List<Question> batch = asked.stream().limit(BATCH).toList();
        boolean last = batch.size() == asked.size();
        term.update(tx -> {
            Map<String, Cursor> cursors =
                    new Cursors(tx).of(batch.stream().map(Question::subject).collect(toSet()));
            Map<String, Cursor> answered = new HashMap<>();
            for (Question question : batch) {
                Cursor cursor = answered.getOrDefault(question.subject(), cursors.get(question.subject()));
                // A subject that has fired since it was asked about has a new entry, and needs no answer.
                if (cursor != null && question.entry().equals(cursor.entries().get(question.table()))) {
                    answered.put(
                            question.subject(),
                            cursor.with(question.table(), question.entry().with(answer(question, result))));
                }
            }
            new Cursors(tx).save(answered);
            if (last) {
                new Problems(tx).set(ProblemKind.HISTORY_FAILING, "", fault, now);
            }
        });
        batch.forEach(question -> due.add(asked.remove().subject()));
        if (last) {
            round.clear();
            if (fault != null) {
                faultFields.warn(LOG, "{}", fault);
                faultExpires = now.plus(FAULT_SHOWN_FOR);
            }
        }
    }

    private HistoryEvidence answer(Question question, Lookup.Result<?, Map<Question, Refresh>> result) {
        HistoryEvidence evidence;
        if (question.known().outlivedHistory(result.started())) {
            evidence = question.known().doubted(OUTLIVED);
        } else if (result.answer() == null) {
            evidence = question.known().doubted(requireNonNull(result.failure()));
        } else {
            evidence = question.known()
                    .after(Stream.ofNullable(result.answer().get(question)).toList(), question.dataTimestamp());
        }
        if (evidence.doubt() != null) {
            fault = "Refresh history could not say whether %s changed, so %s fires with changed: null. The cause: %s"
                    .formatted(question.table(), question.subject(), evidence.doubt());
            faultFields = LogFields.ofSubject(question.subject());
        }
        return evidence;
    }
}
