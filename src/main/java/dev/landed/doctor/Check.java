package dev.landed.doctor;

import java.util.List;

/**
 * One thing that was tried, and how it went.
 *
 * @param name the kind of check, which scripts may rely on
 * @param fix SQL statements that would fix it
 */
public record Check(String name, Status status, String message, List<String> fix) {

    public enum Status {
        OK,
        WARNING,
        FAILED
    }

    static Check ok(String name, String message) {
        return new Check(name, Status.OK, message, List.of());
    }

    static Check warning(String name, String message) {
        return new Check(name, Status.WARNING, message, List.of());
    }

    static Check failed(String name, String message) {
        return new Check(name, Status.FAILED, message, List.of());
    }

    Check fixedBy(List<String> statements) {
        return new Check(name, status, message, statements);
    }
}
