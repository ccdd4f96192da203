package dev.landed.job;

import dev.landed.event.template.Template;
import java.time.InstantSource;
import java.util.List;
import java.util.stream.Stream;

/** The settings of a system in which Landed starts attempts. Two that are equal can share a {@link Launcher}. */
public non-sealed interface Orchestrator extends JobKind {

    /** Makes no request, and does not block. */
    Launcher launcher(InstantSource clock);

    /** Whether an attempt can be looked up by its key. If not, only a repeat of its start can show what became of it. */
    default boolean findsByKey() {
        return true;
    }

    /** The templates among its own keys, which are checked against the job's triggers. */
    default Stream<Template> templates() {
        return Stream.empty();
    }

    /** What is wrong with using it for this job, in words that follow the name of its key. */
    default List<String> problemsWith(Job job) {
        return List.of();
    }
}
