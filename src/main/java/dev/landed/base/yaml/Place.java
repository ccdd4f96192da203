package dev.landed.base.yaml;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import org.yaml.snakeyaml.nodes.Node;

/** The file, line and key of a value, at which its problems are reported. */
public record Place(LoadContext load, Path file, int line, String key) {

    Place child(String name, int childLine) {
        return new Place(load, file, childLine, key.isEmpty() ? name : key + "." + name);
    }

    Place item(int index, Node node) {
        return new Place(load, file, YamlTree.line(node), key + "[" + index + "]");
    }

    Place at(int otherLine) {
        return new Place(load, file, otherLine, key);
    }

    public Path folder() {
        return requireNonNullElse(file.getParent(), Path.of(""));
    }

    public Interpolation interpolation() {
        return load.interpolation(folder());
    }

    /** Notes a problem if a team's file defines or refers to a name that is not the team's. */
    void checkOwn(String name) {
        if (!name.startsWith(load.prefix())) {
            problem("must begin with " + load.prefix() + ", as every name in this team's files must");
        }
    }

    public void problem(String message) {
        load.problem(located(message));
    }

    public void warn(String message) {
        load.warn(located(message));
    }

    void unavailable(String message) {
        load.unavailable(located(message));
    }

    private ConfigMessage located(String message) {
        return new ConfigMessage(file.toString(), line, key, message);
    }
}
