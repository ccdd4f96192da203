package dev.landed.cli;

import picocli.CommandLine.ExitCode;

/** Why a command that talks to the daemon could not do its job. The message is fit to print alone. */
final class ClientFailure extends RuntimeException {
    private static final long serialVersionUID = 1;

    enum Kind {
        /** The command or its settings are wrong. */
        USAGE,
        /** The daemon, or a proxy in front of it, refused the request. */
        REFUSED,
        /** The daemon or its store cannot be reached, so a later try may succeed. */
        UNAVAILABLE
    }

    private final Kind kind;

    ClientFailure(Kind kind, String message) {
        super(message);
        this.kind = kind;
    }

    static ClientFailure usage(String message) {
        return new ClientFailure(Kind.USAGE, message);
    }

    boolean temporary() {
        return kind == Kind.UNAVAILABLE;
    }

    int exitCode() {
        return kind == Kind.USAGE ? ExitCode.USAGE : ExitCode.SOFTWARE;
    }
}
