package dev.landed.job;

import dev.landed.base.text.Phrases;
import java.time.Instant;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One try at a run.
 *
 * @param number from 1
 * @param address the {@linkplain JobKind#address address} that its job had when it began
 * @param handle what its orchestrator calls it, or its worker's name. Empty until that is known
 * @param leaseUntil null unless a worker has it
 * @param stop null unless it is to be stopped
 * @param key empty if it is the plain one, which follows from its event, its job's name and its number
 */
public record RunAttempt(
        int number,
        RunState state,
        String address,
        String handle,
        Instant startedAt,
        @Nullable Instant endedAt,
        Remarks remarks,
        @Nullable Instant leaseUntil,
        @Nullable Stop stop,
        String key) {

    /**
     * What its orchestrator or its worker last said. Each part may be empty.
     *
     * @param state the orchestrator's own word
     * @param blocked whether it stands still until someone acts
     */
    public record Remarks(String state, String url, String message, boolean blocked) {
        private static final int LONGEST_STATE = 50;
        private static final int LONGEST_MESSAGE = 500;

        /** The URL becomes a link on the status page, so anything but a plain web address is dropped. */
        private static final Pattern LINK = Pattern.compile("(?i)https?://[^\\s\\p{C}/@]+([/?#][^\\s\\p{C}]*)?");

        private static final int LONGEST_LINK = 2_000;

        public static final Remarks NONE = new Remarks("", "", "");

        public Remarks {
            state = Phrases.oneLine(state, LONGEST_STATE);
            url = url.length() <= LONGEST_LINK && LINK.matcher(url).matches() ? url : "";
            message = Phrases.bothEnds(message, LONGEST_MESSAGE);
        }

        public Remarks(String state, String url, String message) {
            this(state, url, message, false);
        }

        public Remarks withMessage(String newer) {
            return new Remarks(state, url, newer);
        }
    }

    /** A request to stop. {@code actor} is the person who cancelled, or null if the attempt timed out. */
    public record Stop(Instant at, @Nullable String actor) {}

    public static RunAttempt begin(
            int number, String address, String handle, @Nullable Instant leaseUntil, Instant now) {
        return new RunAttempt(
                number, RunState.STARTING, address, handle, now, null, Remarks.NONE, leaseUntil, null, "");
    }

    /** Its timeout counts from the first time that it is seen to run, or from when it ceased to be blocked. */
    public RunAttempt running(String knownHandle, Remarks latest, @Nullable Instant lease, Instant now) {
        boolean released = remarks.blocked() && !latest.blocked() && stop == null;
        Instant start = state == RunState.RUNNING && !released ? startedAt : now;
        return new RunAttempt(number, RunState.RUNNING, address, knownHandle, start, null, latest, lease, stop, key);
    }

    public RunAttempt stopping(Stop request) {
        return new RunAttempt(number, state, address, handle, startedAt, null, remarks, leaseUntil, request, key);
    }

    public RunAttempt ended(RunState outcome, Remarks last, Instant now) {
        return new RunAttempt(number, outcome, address, handle, startedAt, now, last, null, stop, key);
    }

    RunAttempt withKey(String own) {
        return new RunAttempt(number, state, address, handle, startedAt, endedAt, remarks, leaseUntil, stop, own);
    }

    public boolean isOf(JobKind kind) {
        return address.equals(kind.address());
    }
}
