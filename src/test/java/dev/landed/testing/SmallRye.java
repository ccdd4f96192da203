package dev.landed.testing;

import dev.landed.delivery.kafka.KafkaChannels;
import io.smallrye.reactive.messaging.kafka.KafkaCDIEvents;
import io.smallrye.reactive.messaging.kafka.KafkaConnector;
import io.smallrye.reactive.messaging.kafka.impl.KafkaClientServiceImpl;
import jakarta.enterprise.inject.Instance;
import java.lang.reflect.Field;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.function.Function;

/** The real Kafka connector, put together by hand for the tests that boot no Quarkus. */
public final class SmallRye {
    private final KafkaConnector connector = new KafkaConnector();
    private final KafkaClientServiceImpl clients = new KafkaClientServiceImpl();
    private final KafkaChannels.ProducerSettings settings = new KafkaChannels.ProducerSettings();

    public SmallRye() {
        KafkaCDIEvents events = new KafkaCDIEvents();
        inject(events, "producerEvent", proxy(jakarta.enterprise.event.Event.class, method -> null));
        inject(connector, "kafkaCDIEvents", events);
        inject(connector, "configCustomizers", beans(List.of(settings)));
        inject(connector, "configurations", beans(List.of()));
        inject(clients, "connector", connector);
    }

    public KafkaChannels channels() {
        return new KafkaChannels(connector, clients, settings);
    }

    public int channelsOpened() {
        return clients.getProducerChannels().size();
    }

    private static Object beans(List<?> beans) {
        return proxy(Instance.class, method -> switch (method) {
            case "isUnsatisfied" -> beans.isEmpty();
            case "stream" -> beans.stream();
            case "select" -> beans(beans);
            default -> throw new UnsupportedOperationException(method);
        });
    }

    private static Object proxy(Class<?> type, Function<String, Object> answers) {
        return Proxy.newProxyInstance(
                type.getClassLoader(),
                new Class<?>[] {type},
                (self, method, arguments) -> answers.apply(method.getName()));
    }

    private static void inject(Object target, String name, Object value) {
        try {
            Field field = target.getClass().getDeclaredField(name);
            field.setAccessible(true);
            field.set(target, value);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("SmallRye has changed its fields", e);
        }
    }
}
