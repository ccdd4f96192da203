package dev.landed.base.yaml;

import java.util.List;
import java.util.Optional;

/** Keys of which a section has exactly one. */
public record OneOf<T>(List<Alternative<? extends T>> alternatives) {

    /** An alternative counts even with no value, since one such as {@code stdout} has nothing to set. */
    Optional<T> read(Section section) {
        List<Optional<T>> given = alternatives.stream()
                .filter(alternative -> section.entries().containsKey(alternative.name()))
                .map(alternative -> alternative
                        .type()
                        .read(section.value(alternative.name()))
                        .<T>map(read -> read))
                .toList();
        if (given.size() != 1) {
            List<String> names = alternatives.stream().map(Alternative::name).toList();
            String most = String.join(", ", names.subList(0, names.size() - 1));
            section.place()
                    .problem("needs exactly one of " + (most.isEmpty() ? "" : most + " and ")
                            + names.get(names.size() - 1) + ", but has " + given.size());
        }
        return given.stream().flatMap(Optional::stream).findFirst();
    }
}
