package dev.landed.config;

import dev.landed.yaml.Secret;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** Where a subscriber's events go. */
public sealed interface Destination {

    /** Enough to recognise the destination by, and nothing secret. */
    String describe();

    record Kafka(String topic) implements Destination {
        @Override
        public String describe() {
            return "Kafka topic " + topic;
        }
    }

    /**
     * An HTTP endpoint.
     *
     * @param url an http or https URL whose path, query or user may be a secret
     * @param authorities PEM certificates to trust besides the JDK's roots: the text of {@code ca-file}
     */
    record Webhook(
            Secret url,
            List<Secret> secrets,
            Map<String, Secret> headers,
            @Nullable String authorities,
            Duration timeout,
            Duration giveUpAfter,
            int concurrency)
            implements Destination {

        public String host() {
            return HttpUrl.get(url.reveal()).host();
        }

        @Override
        public String describe() {
            return "webhook at " + host();
        }
    }

    record Stdout() implements Destination {
        @Override
        public String describe() {
            return "standard output";
        }
    }
}
