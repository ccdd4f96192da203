package dev.landed.store;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The rows that one transaction has read by key. Asking for many keys first saves a statement for each. */
public final class KeptRows<K, V> {
    private final Function<List<K>, Map<K, V>> read;
    private final Map<K, Optional<V>> kept = new HashMap<>();

    public KeptRows(Function<List<K>, Map<K, V>> read) {
        this.read = read;
    }

    public void readAhead(Collection<K> keys) {
        List<K> missing =
                keys.stream().filter(key -> !kept.containsKey(key)).distinct().toList();
        if (!missing.isEmpty()) {
            Map<K, V> found = read.apply(missing);
            missing.forEach(key -> kept.put(key, Optional.ofNullable(found.get(key))));
        }
    }

    public Optional<V> of(K key) {
        if (!kept.containsKey(key)) {
            readAhead(List.of(key));
        }
        return requireNonNull(kept.get(key));
    }
}
