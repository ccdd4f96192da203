package dev.landed.config;

import dev.landed.base.yaml.Confinement;
import dev.landed.base.yaml.FileGlob;
import dev.landed.base.yaml.Place;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Judges the {@code include} entries with a prefix. A mistake in these is the main file's, and no team's. */
final class TeamEntries {
    private TeamEntries() {}

    /** One team's files, and what they may read. */
    record Entry(Confinement confinement, List<Path> files, Place place) {
        String prefix() {
            return confinement.prefix();
        }

        /** Whether one of the team's files could read this one. */
        boolean reaches(Path other) {
            return files.stream()
                    .anyMatch(file -> Confinement.holds(file.toAbsolutePath().resolveSibling(""), other));
        }
    }

    static List<Entry> of(List<Include> includes, Path mainFile) {
        List<Entry> entries = new ArrayList<>();
        for (Include include : includes) {
            FileGlob glob = include.ofTeam() ? include.glob().orElse(null) : null;
            if (glob == null) {
                continue;
            }
            String prefix = include.prefix();
            Optional<String> clash = entries.stream()
                    .map(Entry::prefix)
                    .filter(other -> other.startsWith(prefix) || prefix.startsWith(other))
                    .findFirst();
            if (clash.isPresent()) {
                include.path()
                        .problem("has the prefix " + prefix + ", and an earlier entry has " + clash.get()
                                + ", so one name could belong to both. No prefix may begin with another");
            } else if (Confinement.holds(glob.root(), mainFile)
                    && (glob.flat() || glob.pattern().contains("**"))) {
                include.path()
                        .problem("is in a folder that holds the main file, so the team could read Landed's own secrets."
                                + " Give it a folder of its own, such as teams/" + prefix.replaceFirst("-$", ""));
            } else {
                entries.add(new Entry(
                        new Confinement(prefix, glob.root(), mainFile),
                        include.files().orElse(List.of()),
                        include.path().place()));
            }
        }
        entries.forEach(entry -> warnOfSharedFolder(entry, entries));
        return entries;
    }

    private static void warnOfSharedFolder(Entry entry, List<Entry> all) {
        all.stream()
                .filter(other -> !other.prefix().equals(entry.prefix())
                        && other.files().stream().anyMatch(entry::reaches))
                .findFirst()
                .ifPresent(other -> entry.place()
                        .warn("is in a folder that holds the files of " + other.prefix() + " too, so " + entry.prefix()
                                + " can read them and any secret there. Give each team a folder of its own"));
    }
}
