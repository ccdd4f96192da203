package dev.landed.base.yaml;

import dev.landed.base.text.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The first 100 messages of one kind, by file and line, and a count of all. A generated file can cause a million. */
final class Messages {
    private static final int MOST_LISTED = 100;

    /** A value is often read twice in quick succession, and then notes the same message twice. */
    private static final int MOST_RECENT = 1_000;

    private static final Comparator<ConfigMessage> ORDER =
            Comparator.comparing(ConfigMessage::file).thenComparingInt(ConfigMessage::line);

    private final List<ConfigMessage> first = new ArrayList<>();
    private final Set<ConfigMessage> recent = new LinkedHashSet<>();
    private int count;

    void add(ConfigMessage message) {
        int at = first.size();
        while (at > 0 && ORDER.compare(first.get(at - 1), message) > 0) {
            at--;
        }
        if (!recent.add(message) || first.contains(message)) {
            return;
        }
        if (recent.size() > MOST_RECENT) {
            recent.remove(recent.iterator().next());
        }
        count++;
        first.add(at, message);
        if (first.size() > MOST_LISTED) {
            first.remove(MOST_LISTED);
        }
    }

    int count() {
        return count;
    }

    /** The first messages and, if there were more, one that says how many. */
    List<ConfigMessage> list() {
        List<ConfigMessage> listed = new ArrayList<>(first);
        if (count > MOST_LISTED) {
            String more = "the list stops here, and leaves out " + Words.count(count - MOST_LISTED, "further message");
            listed.add(new ConfigMessage(first.get(MOST_LISTED - 1).file(), 0, "", more));
        }
        return List.copyOf(listed);
    }
}
