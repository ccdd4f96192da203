package dev.landed.job.launcher;

import static dev.landed.base.yaml.Scalars.require;

import dev.landed.base.http.HttpValues;
import dev.landed.base.yaml.Key;
import dev.landed.base.yaml.Keys;
import dev.landed.base.yaml.Section;
import dev.landed.base.yaml.ValueType;
import dev.landed.base.yaml.ValueTypes;
import java.util.Optional;
import java.util.stream.Stream;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/**
 * Where an orchestrator's API is.
 *
 * @param url with no user, password or query, so it may be shown and linked to
 * @param authorities PEM certificates to trust besides the JDK's roots
 */
public record ApiServer(HttpUrl url, @Nullable String authorities) {
    public static final ValueType<HttpUrl> URL = ValueTypes.text(ApiServer::parse);

    /** Stands in for a URL that is wrong or unavailable, in a configuration that will not be used. */
    private static final HttpUrl UNREAD = HttpUrl.get("https://unread.invalid");

    public static Key<Optional<String>> caFile(Keys keys) {
        return keys.optional("ca-file", HttpValues.AUTHORITIES, "PEM certificates to trust besides the JDK's roots");
    }

    public static ApiServer read(Section section, Key<Optional<HttpUrl>> url, Key<Optional<String>> caFile) {
        return new ApiServer(
                section.get(url).orElse(UNREAD), section.get(caFile).orElse(null));
    }

    /** The URL of a path under this one. Each name is one further segment, whatever characters it has. */
    public HttpUrl at(String path, String... names) {
        HttpUrl.Builder longer = url.newBuilder().addPathSegments(path);
        Stream.of(names).forEach(longer::addPathSegment);
        return longer.build();
    }

    /** The URL without a final slash. */
    @Override
    public String toString() {
        return url.toString().replaceFirst("/+$", "");
    }

    private static HttpUrl parse(String text) {
        HttpUrl url = HttpUrl.get(HttpValues.url(text).replaceFirst("/+$", ""));
        require(
                url.username().isEmpty() && url.password().isEmpty(),
                "must have no user or password in it, since it is shown in links");
        require(url.query() == null && url.fragment() == null, "must end before any ? or #");
        return url;
    }
}
