package dev.landed.simulation;

import static java.util.stream.Collectors.toSet;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table of orders that is corrected after the fact, with every state that it has had. It knows days, and nothing of intervals. */
final class Orders {
    private final Random random;
    private final ZoneId zone;
    private final LocalDate firstDay;
    private final NavigableMap<Instant, List<Order>> states = new TreeMap<>();
    private final List<Order> present = new ArrayList<>();
    private Runnable undo = () -> {};
    private int ids;

    record Order(int id, Instant at, int amount) {}

    Orders(Random random, ZoneId zone, LocalDate firstDay) {
        this.random = random;
        this.zone = zone;
        this.firstDay = firstDay;
    }

    void addOnTime(Instant after, Instant until, int count) {
        for (int i = 0; i < count; i++) {
            present.add(new Order(
                    ids++,
                    after.plusMillis(
                            random.nextLong(Duration.between(after, until).toMillis())),
                    1));
        }
    }

    /** Inserts, updates, deletes or moves an order of an earlier day, or takes the last such correction back. */
    void correct(Instant now) {
        LocalDate day = dayOf(now).minusDays(lateness());
        int kind = random.nextInt(10);
        if (kind == 0) {
            undo.run();
            undo = () -> {};
        } else if (day.isAfter(firstDay)) {
            List<Order> own = on(day, present).stream()
                    .sorted(Comparator.comparing(Order::id))
                    .toList();
            Order old = kind < 5 || own.isEmpty() ? null : own.get(random.nextInt(own.size()));
            if (old == null) {
                replace(null, new Order(ids++, timeOn(day), 1));
            } else if (kind < 8) {
                replace(old, new Order(old.id(), old.at(), old.amount() + 1));
            } else {
                replace(old, kind == 8 ? null : new Order(old.id(), timeOn(day.minusDays(1)), old.amount() + 1));
            }
        }
    }

    List<Order> commit(Instant now) {
        states.put(now, List.copyOf(present));
        return at(now);
    }

    List<Order> at(Instant time) {
        return states.floorEntry(time).getValue();
    }

    Set<Order> on(LocalDate day, Instant time) {
        return on(day, at(time));
    }

    /** What a day had at one time, and after each commit from then to another. */
    Stream<Set<Order>> on(LocalDate day, Instant from, Instant through) {
        return states.subMap(states.floorKey(from), true, through, true).values().stream()
                .map(state -> on(day, state));
    }

    private Set<Order> on(LocalDate day, List<Order> state) {
        return state.stream().filter(order -> dayOf(order.at()).equals(day)).collect(toSet());
    }

    /** In days: 70% are 1 or 2, 20% are 3 to 7, 8% are 8 to 30, and 2% are 31 to 45. */
    private int lateness() {
        int roll = random.nextInt(100);
        if (roll < 90) {
            return roll < 70 ? random.nextInt(1, 3) : random.nextInt(3, 8);
        }
        return roll < 98 ? random.nextInt(8, 31) : random.nextInt(31, 46);
    }

    /** Often the day's first or last moment. */
    private Instant timeOn(LocalDate day) {
        return switch (random.nextInt(3)) {
            case 0 -> day.atStartOfDay(zone).toInstant();
            case 1 -> day.plusDays(1).atStartOfDay(zone).toInstant().minusMillis(1);
            default -> day.atTime(random.nextInt(24), 30).atZone(zone).toInstant();
        };
    }

    private void replace(@Nullable Order old, @Nullable Order fresh) {
        present.remove(old);
        Stream.ofNullable(fresh).forEach(present::add);
        undo = () -> replace(fresh, old);
    }

    private LocalDate dayOf(Instant time) {
        return LocalDate.ofInstant(time, zone);
    }
}
