package dev.landed.explain;

import dev.landed.trigger.Input;
import dev.landed.trigger.Subject;
import dev.landed.trigger.Trigger;
import java.util.List;
import java.util.stream.Stream;

/** What was well at the last read may not be now. It has no note, since an answer's {@link Knowledge} gives the warning. */
final class ReadFlags implements FlagSource {
    private final ScopeReads reads;
    private final boolean allCurrent;

    ReadFlags(StoreSnapshot snapshot) {
        reads = snapshot.reads();
        allCurrent = reads.current(reads.all());
    }

    @Override
    public List<Flag> ofTrigger(Trigger trigger) {
        return allCurrent ? List.of() : flags(trigger.inputs().stream());
    }

    @Override
    public List<Flag> ofSubject(String subject) {
        return allCurrent ? List.of() : flags(Subject.tableOf(subject).stream().map(Input::of));
    }

    private List<Flag> flags(Stream<Input> inputs) {
        return reads.current(inputs.flatMap(input -> reads.scopeOf(input, null).stream())
                        .toList())
                ? List.of()
                : List.of(Flag.OUT_OF_DATE);
    }
}
