package dev.landed.config;

import static java.util.stream.Collectors.joining;

import dev.landed.base.text.Words;
import dev.landed.base.yaml.ConfigMessage;
import dev.landed.base.yaml.LoadContext;
import dev.landed.base.yaml.Place;
import dev.landed.job.Job;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Reads the teams' files, one team after another, so that each fails alone. */
final class TeamLoader {
    private static final int PROBLEMS_SHOWN = 10;

    private final Definitions trusted;
    private final LoadContext load;
    private final List<Team> teams = new ArrayList<>();

    /** The prefixes under which nothing is in force, or not yet. */
    private final Set<String> unseen = new HashSet<>();

    private Defined inForce = Defined.NOTHING;

    /** @param before the teams as they were at the last reading, or none at a start */
    TeamLoader(List<TeamEntries.Entry> entries, List<Team> before, Definitions trusted, LoadContext load) {
        this.trusted = trusted;
        this.load = load;
        entries.forEach(entry -> unseen.add(entry.prefix()));
        for (TeamEntries.Entry entry : entries) {
            unseen.remove(entry.prefix());
            Team team = read(entry, before);
            teams.add(team);
            if (team.inForce() == null) {
                unseen.add(entry.prefix());
            } else {
                inForce = inForce.and(team.inForce());
            }
        }
    }

    List<Team> teams() {
        return List.copyOf(teams);
    }

    /** What the trusted files and the teams define together, without the frozen names, whichever file defines them. */
    Defined all() {
        return trusted.read(inForce, this::unseen).and(inForce).without(this::unseen);
    }

    private Team read(TeamEntries.Entry entry, List<Team> before) {
        LoadContext own = load.confinedTo(entry.confinement());
        Place entryLine = new Place(
                own, entry.place().file(), entry.place().line(), entry.place().key());
        if (entry.files().isEmpty()) {
            // A volume that is missing looks the same, and must not remove the team's names.
            entryLine.problem("matches no file. If the team is to have nothing yet, give it an empty one");
        }
        try {
            Defined defined = define(entry.files(), own);
            if (own.problemCount() == 0) {
                return new Team(entry.prefix(), null, defined);
            }
        } catch (RuntimeException e) {
            // The message may quote a secret.
            entryLine.problem("could not be read, because Landed failed with "
                    + e.getClass().getSimpleName());
        }
        Defined lastGood = before.stream()
                .filter(team -> team.prefix().equals(entry.prefix()))
                .findFirst()
                .map(Team::inForce)
                .orElse(null);
        if (lastGood != null) {
            trusted.checkApartFrom(lastGood);
        }
        return new Team(entry.prefix(), problems(own), lastGood);
    }

    private Defined define(List<Path> files, LoadContext own) {
        Definitions team = trusted.further();
        team.addFiles(Optional.of(files), own);
        List<Job> trustedJobs = new ArrayList<>();
        load.tryOnBehalfOf(own, () -> trustedJobs.addAll(trusted.readJobs(Defined.NOTHING, name -> true)));
        Defined defined = team.read(new Defined(trusted.triggers(), List.of(), trustedJobs), name -> false);
        if (own.problemCount() == 0) {
            // Trusted subscribers and jobs that follow the team's triggers or come after its jobs must still fit.
            load.tryOnBehalfOf(own, () -> {
                trusted.checkFollowed(inForce.and(defined), name -> !name.startsWith(own.prefix()));
                trusted.readSubscribers(defined.triggers());
                trusted.readJobs(inForce.and(defined), this::unseen);
            });
        }
        return defined;
    }

    private boolean unseen(String name) {
        return unseen.stream().anyMatch(name::startsWith);
    }

    private static String problems(LoadContext team) {
        int more = team.problemCount() - PROBLEMS_SHOWN;
        return team.problems().stream()
                        .limit(PROBLEMS_SHOWN)
                        .map(ConfigMessage::toString)
                        .collect(joining("\n"))
                + (more > 0 ? "\nlanded check lists " + Words.count(more, "further problem") + "." : "");
    }
}
