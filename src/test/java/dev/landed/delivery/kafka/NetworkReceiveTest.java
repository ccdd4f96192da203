package dev.landed.delivery.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.util.List;
import java.util.stream.Stream;
import org.apache.kafka.common.network.InvalidReceiveException;
import org.apache.kafka.common.network.NetworkReceive;
import org.apache.kafka.common.network.Receive;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.slf4j.Logger;

class NetworkReceiveTest {

    @Test
    void oursHasEveryPublicMemberOfTheLibrarysOwn() throws Exception {
        URL[] jars = Stream.of(Receive.class, Logger.class)
                .map(type -> type.getProtectionDomain().getCodeSource().getLocation())
                .toArray(URL[]::new);
        try (URLClassLoader library = new URLClassLoader(jars, ClassLoader.getPlatformClassLoader())) {
            assertThat(members(NetworkReceive.class))
                    .isEqualTo(members(library.loadClass(NetworkReceive.class.getName())));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0x15030300, 0x48545450, 0x5353482d, -1})
    void theStartOfAnotherProtocolIsNotTakenForALength(int start) throws IOException {
        Pipe pipe = Pipe.open();
        try (var sink = pipe.sink();
                var source = pipe.source()) {
            sink.write(ByteBuffer.allocate(5).putInt(0, start));
            assertThatThrownBy(() -> new NetworkReceive().readFrom(source)).isInstanceOf(InvalidReceiveException.class);
        }
    }

    private static List<String> members(Class<?> type) {
        return Stream.<Member[]>of(type.getDeclaredConstructors(), type.getDeclaredMethods(), type.getDeclaredFields())
                .flatMap(Stream::of)
                .filter(member -> !Modifier.isPrivate(member.getModifiers()))
                .map(Object::toString)
                .sorted()
                .toList();
    }
}
