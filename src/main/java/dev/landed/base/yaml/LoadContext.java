package dev.landed.base.yaml;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One pass over the configuration, or over one team's files: what it may read, and what it has found so far. */
public final class LoadContext {
    static final String TOO_MUCH = "is more than one team's files may hold together: 400,000 keys and values, or 20 MB";

    private static final long MOST_VALUES_OF_A_TEAM = 400_000;
    private static final int CHARACTERS_PER_VALUE = 50;

    private final Map<String, String> environment;
    private final Predicate<String> mayBeUnavailable;
    private final @Nullable Confinement confinement;
    private final SourceFiles sources;
    private Messages problems = new Messages();
    private Messages problemsWithTeams = new Messages();
    private Messages warnings = new Messages();
    private Messages unchecked = new Messages();
    private long values;

    public LoadContext(Map<String, String> environment, boolean noSecrets) {
        this(environment, key -> noSecrets);
    }

    /** @param mayBeUnavailable the keys, as dotted paths, whose variables and files need not be here */
    public LoadContext(Map<String, String> environment, Predicate<String> mayBeUnavailable) {
        this(environment, mayBeUnavailable, null, new SourceFiles());
    }

    private LoadContext(
            Map<String, String> environment,
            Predicate<String> mayBeUnavailable,
            @Nullable Confinement confinement,
            SourceFiles sources) {
        this.environment = environment;
        this.mayBeUnavailable = mayBeUnavailable;
        this.confinement = confinement;
        this.sources = sources;
    }

    /** A pass over one team's files. It sees only the team's variables, and its problems do not spoil this pass. */
    public LoadContext confinedTo(Confinement team) {
        Map<String, String> own = new HashMap<>(environment);
        own.keySet().removeIf(name -> !name.startsWith(team.variablePrefix()));
        LoadContext confined = new LoadContext(own, mayBeUnavailable, team, sources);
        confined.problemsWithTeams = problemsWithTeams;
        confined.warnings = warnings;
        confined.unchecked = unchecked;
        return confined;
    }

    /** Tries a reading of this pass's values, and counts its problems against a team, whose files cause them. */
    public void tryOnBehalfOf(LoadContext team, Runnable reading) {
        List<Messages> own = List.of(problems, warnings, unchecked);
        problems = team.problems;
        warnings = new Messages();
        unchecked = new Messages();
        try {
            reading.run();
        } finally {
            problems = own.get(0);
            warnings = own.get(1);
            unchecked = own.get(2);
        }
    }

    public boolean ofTeam() {
        return confinement != null;
    }

    /** What every name must begin with, which is empty except in a team's files. */
    public String prefix() {
        return confinement == null ? "" : confinement.prefix();
    }

    public Map<String, String> environment() {
        return environment;
    }

    public SourceFiles sources() {
        return sources;
    }

    Interpolation interpolation(Path folder) {
        return new Interpolation(environment, variablePrefix(), folder, file -> read(folder, file));
    }

    /** For reading a secret again. It is as confined as the first reading, and keeps nothing of this pass in memory. */
    Interpolation laterInterpolation(Path folder) {
        Confinement team = confinement;
        return new Interpolation(
                environment,
                variablePrefix(),
                folder,
                file -> TextFile.read(new Source(file, folder, team).admitted()));
    }

    String read(Path folder, Path file) throws IOException {
        if (spend(1)) {
            String text = sources.read(new Source(file, folder, confinement));
            if (spend(text.length() / CHARACTERS_PER_VALUE)) {
                return text;
            }
        }
        throw new Confinement.Forbidden(TOO_MUCH);
    }

    /** Counts values, and says whether they are within bounds. No team may fill the heap that all of them share. */
    boolean spend(long more) {
        values += more;
        return confinement == null || values <= MOST_VALUES_OF_A_TEAM;
    }

    private String variablePrefix() {
        return confinement == null ? "" : confinement.variablePrefix();
    }

    void problem(ConfigMessage message) {
        problems.add(message);
        problemsWithTeams.add(message);
    }

    void warn(ConfigMessage message) {
        warnings.add(message);
    }

    /** A variable or a file is not there, which is a problem unless secrets were declared absent. */
    void unavailable(ConfigMessage message) {
        if (mayBeUnavailable.test(message.key())) {
            unchecked.add(message);
        } else {
            problem(message);
        }
    }

    public List<ConfigMessage> problems() {
        return problems.list();
    }

    /** All of them, also those past the 100 that {@link #problems} lists. */
    public int problemCount() {
        return problems.count();
    }

    /** The problems of this pass and of every team's. */
    public List<ConfigMessage> problemsWithTeams() {
        return problemsWithTeams.list();
    }

    public int problemCountWithTeams() {
        return problemsWithTeams.count();
    }

    public List<ConfigMessage> warnings() {
        return warnings.list();
    }

    public List<ConfigMessage> unchecked() {
        return unchecked.list();
    }

    /** What was read, which holds stand-ins for bad values and so is given out only when there were none. */
    public <T> T result(Optional<T> read) throws InvalidConfig {
        if (problemCount() > 0) {
            throw new InvalidConfig(problems(), problemCount());
        }
        return read.orElseThrow();
    }
}
