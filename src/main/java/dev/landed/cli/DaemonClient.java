package dev.landed.cli;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import dev.landed.cli.ClientFailure.Kind;
import dev.landed.web.Json;
import dev.landed.web.ProblemDetail;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.ConnectException;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLPeerUnverifiedException;
import okhttp3.ConnectionSpec;
import okhttp3.HttpUrl;
import okhttp3.MediaType;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import org.jspecify.annotations.Nullable;

/** Calls the daemon's API. Every failure is a {@link ClientFailure}. */
final class DaemonClient {
    static final Duration QUESTION_TIMEOUT = Duration.ofSeconds(30);
    /** Redelivering a week of events takes a while. */
    private static final Duration ACTION_TIMEOUT = Duration.ofMinutes(10);

    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(10);

    private final OkHttpClient http;
    private final HttpUrl address;
    private final Optional<String> token;

    DaemonClient(OkHttpClient.Builder http, HttpUrl address, Optional<String> token) {
        if (!address.isHttps()) {
            // Setting up TLS takes a tenth of the command's time.
            http.connectionSpecs(List.of(ConnectionSpec.CLEARTEXT));
        }
        // A redirect leads to a sign-in page, and a repeated rerun would run the job twice.
        this.http = http.followRedirects(false)
                .retryOnConnectionFailure(false)
                .connectTimeout(CONNECT_TIMEOUT)
                .readTimeout(Duration.ZERO)
                .build();
        this.address = address;
        this.token = token;
    }

    /** A question, to which parameters can be added. */
    Question ask(String path) {
        return new Question(url(path));
    }

    final class Question {
        private final HttpUrl.Builder url;
        private Duration timeout = QUESTION_TIMEOUT;

        private Question(HttpUrl.Builder url) {
            this.url = url;
        }

        /** Adds a parameter, unless it is null. */
        Question with(String name, @Nullable Object value) {
            // The JVM decodes arguments by the locale, and puts U+FFFD in place of what it cannot decode.
            if (value instanceof String text
                    && text.contains("\uFFFD")
                    && !"UTF-8".equals(System.getProperty("native.encoding"))) {
                throw ClientFailure.usage("A name outside ASCII needs a UTF-8 locale. Set LC_ALL=C.UTF-8.");
            }
            if (value != null) {
                url.addQueryParameter(name, value.toString());
            }
            return this;
        }

        Question about(String segment) {
            url.addPathSegment(segment);
            return this;
        }

        Question within(Duration limit) {
            timeout = limit;
            return this;
        }

        <T> T as(Class<T> type) {
            return call(new Request.Builder().url(url.build()), timeout, type);
        }
    }

    <T> T act(String path, Object body, Class<T> type) {
        RequestBody json = RequestBody.create(Json.write(body), MediaType.get("application/json"));
        return call(new Request.Builder().url(url(path).build()).post(json), ACTION_TIMEOUT, type);
    }

    private HttpUrl.Builder url(String path) {
        return address.newBuilder().addPathSegments("api/v1/" + path);
    }

    private <T> T call(Request.Builder builder, Duration timeout, Class<T> type) {
        token.ifPresent(secret -> builder.header("Authorization", "Bearer " + secret));
        Request request = builder.build();
        try (Response response =
                http.newBuilder().callTimeout(timeout).build().newCall(request).execute()) {
            String body = response.body().string();
            if (!response.isSuccessful()) {
                throw refusal(response, body);
            }
            return read(body, type)
                    .orElseThrow(() -> new ClientFailure(
                            Kind.REFUSED,
                            "The answer from " + address
                                    + " is not one that this version of Landed understands. Check the address."));
        } catch (IOException e) {
            throw unanswered(e, request.body() != null);
        }
    }

    private ClientFailure refusal(Response response, String body) {
        int status = response.code();
        Optional<String> detail =
                String.valueOf(response.header("Content-Type")).startsWith(ProblemDetail.MEDIA_TYPE)
                        ? read(body, ProblemDetail.class).map(ProblemDetail::detail)
                        : Optional.empty();
        Kind kind = status >= 502 && status <= 504 ? Kind.UNAVAILABLE : Kind.REFUSED;
        if (detail.isEmpty()) {
            return new ClientFailure(
                    kind,
                    address + " answered HTTP " + status
                            + ", and not as Landed does. Check the address, and any proxy in front of the daemon.");
        }
        if (status == 401) {
            return new ClientFailure(
                    kind,
                    token.isPresent()
                            ? "LANDED_TOKEN is not one of the daemon's http.tokens."
                            : "The daemon needs a token. Set LANDED_TOKEN to one of its http.tokens.");
        }
        return new ClientFailure(status == 400 ? Kind.USAGE : kind, detail.get());
    }

    private ClientFailure unanswered(IOException failure, boolean acted) {
        if (failure instanceof ConnectException || failure instanceof UnknownHostException) {
            return new ClientFailure(
                    Kind.UNAVAILABLE,
                    (failure instanceof ConnectException
                                    ? "Nothing is listening at " + address
                                    : "There is no host named " + address.host())
                            + ". Start the daemon with landed run, or say where it is with --url or LANDED_URL.");
        }
        if (failure instanceof SSLPeerUnverifiedException) {
            return new ClientFailure(
                    Kind.REFUSED,
                    "The certificate at " + address + " is for another name. Give --url with a name that it has.");
        }
        if (failure instanceof SSLException && failure.getCause() instanceof CertificateException) {
            return new ClientFailure(
                    Kind.REFUSED,
                    "The certificate at " + address
                            + " has expired or is not trusted. For a private authority, give --ca-file or set LANDED_CA_FILE.");
        }
        String cause = failure instanceof InterruptedIOException
                ? " did not answer in time."
                : " ended the connection without an answer. Check whether it speaks "
                        + (address.isHttps() ? "http" : "https") + ".";
        return new ClientFailure(
                Kind.UNAVAILABLE,
                address
                        + cause
                        + (acted ? " The action may have been done: ask landed why before you repeat it." : ""));
    }

    private static <T> Optional<T> read(String body, Class<T> type) {
        try {
            return Optional.ofNullable(Json.MAPPER
                    .readerFor(type)
                    .without(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                    .readValue(body));
        } catch (JsonProcessingException e) {
            return Optional.empty();
        }
    }
}
