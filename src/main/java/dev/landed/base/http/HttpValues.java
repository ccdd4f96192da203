package dev.landed.base.http;

import static dev.landed.base.yaml.Scalars.require;

import dev.landed.base.yaml.Pem;
import dev.landed.base.yaml.Secret;
import dev.landed.base.yaml.Value;
import dev.landed.base.yaml.ValueType;
import dev.landed.base.yaml.ValueTypes;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;

/** The types of the configuration keys that every section with a URL has. */
public final class HttpValues {
    /** An http or https URL, whose path, query or user may be a secret. */
    public static final ValueType<Secret> URL = ValueTypes.secret(HttpValues::url);

    /** The path of a file of certificates, which gives their PEM text. */
    public static final ValueType<String> AUTHORITIES = ValueTypes.file(HttpValues::authorities);

    private static final Pattern HEADER_NAME = Pattern.compile("[A-Za-z0-9!#$%&'*+.^_`|~-]+");
    private static final Set<String> FRAMING = Set.of(
            "content-length", "content-encoding", "transfer-encoding", "connection", "upgrade", "expect", "host");

    private HttpValues() {}

    /** Reads a map of headers. {@code ours} are those that the caller sets, in lower case. */
    public static Map<String, Secret> headers(Map<String, Value> entries, Set<String> ours) {
        Map<String, Secret> headers = new HashMap<>();
        Set<String> seen = new HashSet<>();
        entries.forEach((name, value) -> {
            String folded = name.toLowerCase(Locale.ROOT);
            if (!HEADER_NAME.matcher(name).matches()) {
                value.problem("is not a legal header name");
            } else if (FRAMING.contains(folded) || ours.contains(folded)) {
                value.problem("is a header that Landed sets itself");
            } else if (!seen.add(folded)) {
                value.problem("appears twice. Letter case does not count in a header's name");
            }
            value.secret(HttpValues::headerValue).ifPresent(secret -> headers.put(name, secret));
        });
        return Map.copyOf(headers);
    }

    /** Returns the text if it is an http or https URL. */
    public static String url(String url) {
        require(url.matches("(?is)https?://.*"), "must start with https:// or http://");
        require(url.matches("\\S+") && HttpUrl.parse(url) != null, "is not a valid URL. Check its host and port");
        return url;
    }

    private static String authorities(String pem) {
        Pem.certificates(pem);
        require(!pem.contains("PRIVATE KEY-----"), "holds a private key. It should have certificates alone");
        return pem;
    }

    private static String headerValue(String text) {
        require(text.matches("[\\p{Print}\\t]+"), "must be one line of ASCII text");
        return text;
    }
}
