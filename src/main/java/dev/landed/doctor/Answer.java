package dev.landed.doctor;

/** What the probe saw of one question about Snowflake. It holds no name of the account's and no secret. */
public record Answer(String question, Verdict verdict, String detail) {

    public enum Verdict {
        YES,
        NO,
        UNKNOWN
    }

    static Answer of(String question, boolean yes, String detail) {
        return new Answer(question, yes ? Verdict.YES : Verdict.NO, detail);
    }

    static Answer unknown(String question, String why) {
        return new Answer(question, Verdict.UNKNOWN, why);
    }
}
