package dev.landed.web.page;

import dev.landed.base.Refusal;
import dev.landed.base.text.Phrases;
import dev.landed.explain.SubjectQuery;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Which subjects the overview lists, as its address says. An empty text or a zero filters nothing.
 *
 * @param state a severity, or the name of a {@link dev.landed.explain.Condition}
 */
record Filter(String search, String state, String trigger, int offset) {
    static final int PAGE = 25;
    static final Filter NONE = new Filter("", "", "", 0);

    /** Reads the parameters of an address, which someone may have typed. */
    static Filter parse(String search, String state, String trigger, String offset) {
        if (!offset.matches("\\d{0,9}")) {
            throw new Refusal(Refusal.Kind.INVALID, "The offset must be a whole number, not " + offset + ".");
        }
        return new Filter(search, state, trigger, offset.isEmpty() ? 0 : Integer.parseInt(offset));
    }

    SubjectQuery query() {
        return new SubjectQuery(
                search, null, state.isEmpty() ? null : state, trigger.isEmpty() ? null : trigger, offset, PAGE);
    }

    public boolean narrows() {
        return !(search + state + trigger).isBlank() || offset > 0;
    }

    public String inState(String other) {
        return new Filter(search, other, trigger, 0).link();
    }

    public String everywhere() {
        return new Filter(search, "", "", 0).link();
    }

    /** Why a list is empty, naming every filter that is on. */
    public String nothingFound() {
        if (offset > 0) {
            return "The list ends before this page.";
        }
        String match = search.isBlank() ? "" : "matches “" + search.strip() + "”";
        String inState = state.isEmpty() ? "" : "is listed under “" + state + "”";
        String tests = Phrases.list(
                Stream.of(inState, match).filter(test -> !test.isEmpty()).toList());
        return "No subject " + (trigger.isEmpty() ? "" : "of " + trigger + " ")
                + (tests.isEmpty() ? "is listed yet" : tests) + ".";
    }

    String from(int other) {
        return new Filter(search, state, trigger, other).link();
    }

    String link() {
        return Links.to(
                "./",
                Map.of(
                        "q",
                        search,
                        "state",
                        state,
                        "trigger",
                        trigger,
                        "offset",
                        offset == 0 ? "" : Integer.toString(offset)));
    }
}
