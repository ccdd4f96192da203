package dev.landed.testing;

import java.util.List;
import java.util.stream.Stream;

/** Runs commands without root's powers, whoever runs the tests. */
public final class Unprivileged {
    private static final List<String> AS_NOBODY =
            List.of("setpriv", "--reuid=65534", "--regid=65534", "--clear-groups");

    private Unprivileged() {}

    /** The command as {@code nobody} when this is root, and unchanged otherwise. */
    public static List<String> command(List<String> command) {
        boolean root = new com.sun.security.auth.module.UnixSystem().getUid() == 0;
        return root ? Stream.concat(AS_NOBODY.stream(), command.stream()).toList() : command;
    }
}
