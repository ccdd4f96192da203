package dev.landed.alert;

import static java.util.Objects.requireNonNull;

import dev.landed.base.text.Words;
import dev.landed.cause.CauseReads;
import dev.landed.config.Config;
import dev.landed.delivery.Subscriber;
import dev.landed.explain.StoreSnapshot;
import dev.landed.explain.TimedProblems;
import dev.landed.poll.ScopePollers;
import dev.landed.problem.Problem;
import dev.landed.problem.ProblemKind;
import dev.landed.problem.Problems;
import dev.landed.stage.LookTimer;
import dev.landed.stage.Stage;
import dev.landed.stage.WatchList;
import dev.landed.store.Term;
import dev.landed.store.Tx;
import dev.landed.trigger.LogFields;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The stage that sends each problem once it has lasted, and closes its alert once it has ended.
 *
 * <p>Alerts open first, then groups hear of them, and only then do any close. So an alert that is over as soon as it opens
 * still reaches everyone, whatever crashes between the steps.
 */
public final class AlertEvents implements Stage {
    private static final Logger LOG = LoggerFactory.getLogger(AlertEvents.class);
    private static final int MOST_LOG_LINES = 10;
    private static final int BATCH = 500;
    private static final ProblemKind[] OF_HEALTH =
            Stream.of(ProblemKind.values()).filter(ProblemKind::ofHealth).toArray(ProblemKind[]::new);

    private final Term term;
    private final Supplier<Config> planned;
    private final ScopePollers pollers;
    private final CauseReads causes;
    private final BooleanSupplier problemsChanged;
    private final LookTimer timer = new LookTimer(Duration.ofSeconds(5));

    /** By subscriber, the newest alert that its groups have heard of. */
    private final Map<String, Long> groupedThrough = new HashMap<>();

    private long releaseCountSeen;
    private boolean looking;

    /** The id up to which this look has dealt with the problems that are due. */
    private long lookedThrough;

    /** These two are set before a write, since one that throws may have committed. */
    private boolean groupsBehind;

    private boolean newcomersBehind;

    /** Looks at once if {@code problemsChanged} says that one was raised or ended since it was last asked. */
    public AlertEvents(
            Term term,
            Supplier<Config> planned,
            ScopePollers pollers,
            CauseReads causes,
            BooleanSupplier problemsChanged) {
        this.term = term;
        this.planned = planned;
        this.pollers = pollers;
        this.causes = causes;
        this.problemsChanged = problemsChanged;
    }

    @Override
    public void plan(WatchList watchList, Instant now) {
        timer.makeDue();
        groupedThrough.clear();
        groupsBehind = true;
        newcomersBehind = true;
    }

    @Override
    public Instant step(WatchList watchList, Instant now) {
        Config config = planned.get();
        if (timer.due(now)) {
            if (config.alerts()) {
                storeTimedProblems(config, now);
            }
            timer.looked(now);
            looking = true;
        }
        if (lookedThrough == 0 && (problemsChanged.getAsBoolean() || releaseCountSeen != causes.releaseCount())) {
            releaseCountSeen = causes.releaseCount();
            looking = true;
        }
        if (!looking) {
            return timer.next();
        }
        Function<Tx, AlertWording> wording = tx -> new AlertWording(tx, config, watchList, pollers, now);
        ProblemKind[] kinds = config.alerts() ? ProblemKind.values() : OF_HEALTH;
        if (newcomersBehind) {
            term.update(tx -> new AlertChanges(tx, config, wording.apply(tx), now).tellNewcomers());
            newcomersBehind = false;
        }
        List<Problem> due = term.read(tx -> new Problems(tx).toSend(kinds, lookedThrough, now, BATCH));
        if (!due.isEmpty()) {
            open(due, wording, now);
            lookedThrough = due.get(due.size() - 1).id();
            if (due.size() == BATCH) {
                return now;
            }
        }
        tellGroups(wording, now);
        lookedThrough = 0;
        looking = !groupsBehind && close(kinds, wording, now);
        return looking ? now : timer.next();
    }

    private void storeTimedProblems(Config config, Instant now) {
        Function<Tx, TimedProblems> timed =
                tx -> new TimedProblems(new StoreSnapshot(Optional.empty(), tx, config, now));
        if (term.read(timed).differFromStored()) {
            term.update(tx -> timed.apply(tx).store(tx));
        }
    }

    private void open(List<Problem> due, Function<Tx, AlertWording> wordings, Instant now) {
        Config config = planned.get();
        // A frozen team's subjects cannot be explained. Its own problem stands for theirs until it is back.
        List<Long> ids = due.stream()
                .filter(problem ->
                        problem.kind().about() != ProblemKind.About.SUBJECT || !config.frozen(problem.name()))
                .map(Problem::id)
                .toList();
        if (ids.isEmpty()) {
            return;
        }
        groupsBehind = true;
        report(term.write(tx -> {
            AlertWording wording = wordings.apply(tx);
            // They are read again, since another loop may have ended one meanwhile, and its id may have gone to a new
            // one.
            List<Problem> problems = new Problems(tx)
                    .withIds(ids).stream()
                            .filter(problem -> problem.event() == null && problem.hasLasted(now))
                            .toList();
            wording.advice().readAhead(problems);
            List<Problem> ready = problems.stream()
                    .filter(problem ->
                            !causes.awaited(problem.key(), wording.advice().suspects(problem), now))
                    .toList();
            new AlertChanges(tx, config, wording, now).open(ready);
            return ready;
        }));
    }

    private void tellGroups(Function<Tx, AlertWording> wording, Instant now) {
        if (!groupsBehind) {
            return;
        }
        Config config = planned.get();
        List<Subscriber> people = config.subscribers().stream()
                .filter(subscriber -> subscriber.destination().groupsAlerts())
                .toList();
        for (Subscriber subscriber : people) {
            long after = groupedThrough.getOrDefault(subscriber.name(), Long.MIN_VALUE);
            OptionalLong through = term.write(tx -> {
                AlertWording words = wording.apply(tx);
                return new Grouping(tx, config, subscriber.name(), now)
                        .catchUp(
                                subscriber,
                                words,
                                problem -> causes.awaited(
                                        problem.key(), words.advice().suspects(problem), now),
                                after);
            });
            if (through.isEmpty()) {
                return;
            }
            groupedThrough.put(subscriber.name(), through.getAsLong());
        }
        for (String name : term.read(AlertGroups::subscribers)) {
            if (people.stream().noneMatch(subscriber -> subscriber.name().equals(name))
                    && !config.receiverFrozen(name)) {
                term.update(tx -> new Grouping(tx, config, name, now).closeAll());
            }
        }
        groupsBehind = false;
    }

    /** Says whether anything had ended. */
    private boolean close(ProblemKind[] kinds, Function<Tx, AlertWording> wording, Instant now) {
        List<Problem> ended = term.read(tx -> new Problems(tx).toClose(kinds, BATCH));
        if (!ended.isEmpty()) {
            groupsBehind = true;
            term.update(tx -> new AlertChanges(tx, planned.get(), wording.apply(tx), now).close(ended));
            report(ended.stream().filter(problem -> problem.event() != null).toList());
        }
        return !ended.isEmpty();
    }

    private static void report(List<Problem> problems) {
        if (problems.size() > MOST_LOG_LINES) {
            LOG.warn(
                    "{} alerts have {}. landed status lists the problems.",
                    problems.size(),
                    problems.get(0).event() == null ? "opened" : "closed");
            return;
        }
        for (Problem problem : problems) {
            LogFields fields = LogFields.ofSubject(
                            problem.kind().about() == ProblemKind.About.SUBJECT
                                    ? problem.name()
                                    : problem.eventSubject())
                    .job(problem.job());
            if (problem.event() == null) {
                fields.warn(LOG, "An alert has opened: {}. landed status explains it.", problem.headline());
            } else {
                fields.info(
                        LOG,
                        "An alert has closed as {}: {}.",
                        Words.of(requireNonNull(problem.outcome())),
                        problem.headline());
            }
        }
    }
}
