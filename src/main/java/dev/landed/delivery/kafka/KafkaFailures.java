package dev.landed.delivery.kafka;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.security.cert.CertificateExpiredException;
import java.security.cert.CertificateNotYetValidException;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeoutException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.kafka.common.InvalidRecordException;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.errors.ApiException;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.ClusterAuthorizationException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.SslAuthenticationException;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.errors.UnsupportedSaslMechanismException;

/** Failures of the Kafka clients, in words that name the cause and the fix. */
final class KafkaFailures {
    private static final Pattern SENSITIVE = Pattern.compile("password|jaas|secret|passphrase|\\.key$");

    private KafkaFailures() {}

    static String explain(String topic, Throwable failure, ClientSettings settings) {
        if (has(failure, UnknownTopicOrPartitionException.class)) {
            return "Topic " + topic
                    + " does not exist, and Landed never creates one. Create it, and the backlog follows.";
        }
        if (has(failure, ClusterAuthorizationException.class)) {
            return "Kafka does not authorize Landed to write idempotently. Grant it IdempotentWrite on the cluster, which"
                    + " on MSK with IAM is kafka-cluster:WriteDataIdempotently.";
        }
        if (has(failure, AuthorizationException.class)) {
            return notAuthorized(topic);
        }
        if (isTimeout(failure)) {
            return "Kafka did not answer in time for topic " + topic + ".";
        }
        if (has(failure, SslAuthenticationException.class)) {
            return handshake(failure, settings);
        }
        if (has(failure, UnsupportedSaslMechanismException.class)) {
            return "Kafka refused the login. Check kafka.sasl.mechanism: " + words(failure, settings);
        }
        if (has(failure, AuthenticationException.class)) {
            return "Kafka refused the login: " + words(failure, settings);
        }
        if (lacksClass(failure)) {
            return "The Kafka client lacks a class. Put its jar in plugins/: " + words(failure, settings);
        }
        return unusableStore(settings).orElseGet(() -> "The Kafka client failed: " + words(failure, settings));
    }

    static String notAuthorized(String topic) {
        return "Kafka does not authorize Landed to use topic " + topic
                + ". Grant it Describe and Write. On MSK with IAM,"
                + " grant Connect, DescribeTopic, WriteData and WriteDataIdempotently.";
    }

    static boolean isTimeout(Throwable failure) {
        return has(failure, TimeoutException.class)
                || has(failure, org.apache.kafka.common.errors.TimeoutException.class);
    }

    /** Whether it concerns one topic, so that the connection is sound. */
    static boolean blamesTheTopic(Throwable failure) {
        return has(failure, UnknownTopicOrPartitionException.class) || has(failure, TopicAuthorizationException.class);
    }

    static boolean blamesTheRecord(Throwable failure) {
        return has(failure, RecordTooLargeException.class) || has(failure, InvalidRecordException.class);
    }

    /** Whether one partition's trouble could explain it: a timeout, no leader, or too few replicas. So could an outage. */
    static boolean mayBlameThePartition(Throwable failure) {
        return has(failure, RetriableException.class);
    }

    static String ofPartition(String topic, Throwable failure, ClientSettings settings) {
        return "Topic " + topic + " answers, but did not take this event. Check that its partition has a leader that"
                + " Landed can reach, and enough in-sync replicas."
                + (isTimeout(failure) ? "" : " Kafka says: " + words(failure, settings));
    }

    /** Whether the producer will refuse every later record too. What a broker or a timeout reports is an ApiException. */
    static boolean blamesTheProducer(Throwable failure) {
        return !(failure instanceof ApiException);
    }

    private static boolean lacksClass(Throwable failure) {
        return has(failure, ClassNotFoundException.class)
                || has(failure, LinkageError.class)
                || causes(failure)
                        .anyMatch(cause -> cause instanceof ConfigException
                                && String.valueOf(cause.getMessage()).endsWith("could not be found."));
    }

    /** The JDK tells most of these apart by their text alone. */
    private static String handshake(Throwable failure, ClientSettings settings) {
        String said = causes(failure).map(Throwable::toString).collect(joining(" "));
        if (has(failure, CertificateExpiredException.class) || has(failure, CertificateNotYetValidException.class)) {
            return "The Kafka broker's certificate has expired, or is not valid yet. Renew it, or check this machine's clock.";
        }
        if (said.contains("PKIX path") || said.contains("trustAnchors")) {
            return "The Kafka broker's certificate is signed by an authority that Landed does not trust. Name the"
                    + " authority's certificate in kafka.ssl.truststore.location, with ssl.truststore.type: PEM.";
        }
        if (said.contains("No subject alternative") || said.contains("No name matching")) {
            return "The Kafka broker's certificate does not name the host that Landed called. Use a name that it has in"
                    + " kafka.bootstrap.servers and the broker's advertised.listeners, or add the host to the certificate.";
        }
        if (said.matches("(?s).*fatal alert: (\\w*certificate\\w*|unknown_ca).*")) {
            return settings.get("ssl.keystore.location", settings.get("ssl.keystore.key", ""))
                            .isEmpty()
                    ? "The Kafka broker asks for a client certificate, and Landed has none. Set kafka.ssl.keystore.location."
                    : "The Kafka broker refused Landed's client certificate. Check that the one in kafka.ssl.keystore is"
                            + " current, and signed by an authority that the broker trusts.";
        }
        return "The TLS handshake with Kafka failed. Check kafka.security.protocol and the port: "
                + words(failure, settings);
    }

    private static Optional<String> unusableStore(ClientSettings settings) {
        for (String store : ClientSettings.STORES) {
            String location = settings.get(store + ".location", "");
            Optional<String> content = ClientSettings.content(location);
            if (!location.isEmpty() && content.isEmpty()) {
                return Optional.of(
                        "kafka." + store + ".location names a file that cannot be read. Give its absolute path.");
            }
            if (content.filter(text -> text.contains("-----BEGIN ")).isPresent()
                    && !settings.get(store + ".type", "").equals("PEM")) {
                return Optional.of("kafka." + store + ".location names a PEM file. Add " + store + ".type: PEM.");
            }
        }
        return Optional.empty();
    }

    /** Kafka's own exceptions say the most. Failing one, the root cause does. */
    private static String words(Throwable failure, ClientSettings settings) {
        Throwable cause = causes(failure)
                .filter(one -> one instanceof ApiException || one.getCause() == null)
                .findFirst()
                .orElse(failure);
        String message = withoutSecrets(
                requireNonNullElse(cause.getMessage(), cause.getClass().getSimpleName()), settings);
        return message.substring(0, Math.min(message.length(), 500)).replaceAll("\\p{Cc}", " ");
    }

    private static boolean has(Throwable failure, Class<? extends Throwable> kind) {
        return causes(failure).anyMatch(kind::isInstance);
    }

    private static Stream<Throwable> causes(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause).limit(20);
    }

    /** The client quotes the word of a JAAS line that it stumbled on, which may be a piece of the password. */
    static String withoutSecrets(String message, ClientSettings settings) {
        Set<String> words = settings.properties().entrySet().stream()
                .filter(property -> SENSITIVE.matcher(property.getKey()).find())
                .flatMap(property -> Pattern.compile("[\\s\"'=;]+").splitAsStream(property.getValue()))
                .collect(toSet());
        return Pattern.compile("'([^']*)'|[^\\s\"'=;]+").matcher(message).replaceAll(match -> {
            String quoted = match.group(1);
            boolean secret = quoted == null
                    ? words.contains(match.group()) && !match.group().matches("password|username|required")
                    : words.stream().anyMatch(word -> word.contains(quoted));
            return secret ? "****" : Matcher.quoteReplacement(match.group());
        });
    }
}
