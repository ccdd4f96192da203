package dev.landed.config;

import static dev.landed.base.yaml.Scalars.require;

import dev.landed.base.yaml.FileGlob;
import dev.landed.base.yaml.Key;
import dev.landed.base.yaml.Keys;
import dev.landed.base.yaml.SourceFiles;
import dev.landed.base.yaml.Unavailable;
import dev.landed.base.yaml.Value;
import dev.landed.base.yaml.ValueType;
import dev.landed.base.yaml.ValueTypes;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * One entry of {@code include}.
 *
 * @param prefix empty for files that are fully trusted
 * @param path the key that names the files
 */
record Include(String prefix, Value path) {
    private static final Keys KEYS = new Keys("include");
    private static final Key<Optional<Value>> PATH = KEYS.required("path", ValueTypes.UNREAD, "A file or a glob");
    private static final Key<Optional<String>> PREFIX = KEYS.optional(
            "prefix",
            ValueTypes.text(Prefixes::parse),
            "Makes the files a [team's](teams.md), such as `growth-`. Without it, they are fully trusted");

    static final ValueType<Include> TYPE = new ValueType<>(
            value -> KEYS.typeOr(PATH)
                    .read(value)
                    .flatMap(entry -> Prefixes.read(entry, PREFIX)
                            .flatMap(prefix -> entry.get(PATH).map(path -> new Include(prefix, path)))),
            KEYS.typeOr(PATH).schema());

    boolean ofTeam() {
        return !prefix.isEmpty();
    }

    /** The path as a glob, which may have no wildcard. It is empty if the path is wrong. */
    Optional<FileGlob> glob() {
        return path.as(text -> {
            // This refuses text that cannot be a path.
            path.place().interpolation().path(text);
            return new FileGlob(path.place().folder(), text);
        });
    }

    /** The files, or empty if they are not known. A team's is not opened here, since it is the team's problem if it is missing. */
    Optional<List<Path>> files() {
        return glob().flatMap(glob -> path.as(text -> text.contains("*") ? matches(glob) : List.of(single(text))));
    }

    /** A volume that is missing looks like files that were removed, and must not remove what they define. */
    private List<Path> matches(FileGlob glob) {
        SourceFiles sources = path.place().load().sources();
        List<Path> matches = sources.expand(glob);
        if (matches.isEmpty() && !ofTeam()) {
            require(
                    sources.hasFolder(glob),
                    "is in a folder that does not exist. Restore or make the folder, or remove this entry");
            require(
                    sources.mayBeEmpty(glob),
                    "matches no file, so all that its files defined would be removed. If that is meant, remove this entry or give it an empty file");
            path.warn("matches no file");
        }
        return matches;
    }

    private Path single(String text) {
        if (!ofTeam()) {
            try {
                // Read here so that a missing file is reported on the line that names it.
                path.place().interpolation().read(text);
            } catch (Unavailable e) {
                throw new IllegalArgumentException(e.getMessage(), e); // It is no secret, so CI must have it too.
            }
        }
        return path.place().interpolation().path(text);
    }
}
