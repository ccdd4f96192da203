package dev.landed.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.landed.base.yaml.Secret;
import dev.landed.config.HttpSettings;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Finds whose token an {@code Authorization} header holds, in a time that says nothing about any token. */
final class Tokens {
    private record Known(Caller caller, Secret secret) {}

    private final List<Known> known;

    Tokens(List<HttpSettings.Token> tokens) {
        known = tokens.stream()
                .map(token -> new Known(new Caller(token.name(), token.role(), token.prefix()), token.secret()))
                .toList();
    }

    boolean none() {
        return known.isEmpty();
    }

    Optional<Caller> owner(String authorization) {
        // Digests are all of one length, and every one is compared.
        byte[] offered = digest(secretIn(authorization));
        Caller owner = null;
        for (Known token : known) {
            if (MessageDigest.isEqual(offered, digest(token.secret().reveal()))) {
                owner = token.caller();
            }
        }
        return Optional.ofNullable(owner);
    }

    /** A Bearer token or a Basic password, and otherwise empty, which no token is. */
    private static String secretIn(String authorization) {
        String[] words = authorization.strip().split(" +", 2);
        if (words.length < 2) {
            return "";
        }
        return switch (words[0].toLowerCase(Locale.ROOT)) {
            case "bearer" -> words[1];
            case "basic" -> password(words[1]);
            default -> "";
        };
    }

    private static String password(String credentials) {
        try {
            String pair = new String(Base64.getDecoder().decode(credentials), UTF_8);
            return pair.contains(":") ? pair.substring(pair.indexOf(':') + 1) : "";
        } catch (IllegalArgumentException notBase64) {
            return "";
        }
    }

    private static byte[] digest(String text) {
        try {
            return MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JDK has SHA-256", e);
        }
    }
}
