package dev.landed.delivery.kafka;

import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.Locale;

/** Finds out why Kafka is silent. The clients drop a connection that makes no sense to them, and only ever time out. */
final class ListenerProbe {
    private static final int TIMEOUT_MILLIS = 2_000;
    private static final int TLS_ALERT = 0x15;
    private static final int LONGEST_ANSWER = 64 * 1024;
    private static final String GENERAL = "Check the brokers, kafka.bootstrap.servers and security.protocol.";

    private ListenerProbe() {}

    /** Asks the first bootstrap server for its API versions, without TLS or a login, and says what its answer suggests. */
    static String advice(ClientSettings settings) {
        String server =
                settings.get("bootstrap.servers", "").split(",", 2)[0].strip().replaceFirst("^\\w+://", "");
        String protocol = settings.get("security.protocol", "PLAINTEXT").toUpperCase(Locale.ROOT);
        int length;
        try {
            length = lengthOfAnswer(server);
        } catch (IOException | IllegalArgumentException e) {
            return GENERAL;
        }
        boolean speaksTls = length >>> 24 == TLS_ALERT;
        if (!speaksTls && (length < 0 || length > LONGEST_ANSWER)) {
            return "What answers at the first of kafka.bootstrap.servers is not a Kafka broker. Check the port.";
        }
        if (speaksTls != protocol.endsWith("SSL")) {
            return "The broker's listener %s TLS, but kafka.security.protocol is %s. Set it to %s."
                    .formatted(
                            speaksTls ? "uses" : "does not use",
                            protocol,
                            speaksTls ? "SSL or SASL_SSL" : "PLAINTEXT or SASL_PLAINTEXT");
        }
        return "The first of kafka.bootstrap.servers is up. Check whether security.protocol must %sbegin with SASL_, and that"
                        .formatted(protocol.startsWith("SASL") ? "not " : "")
                + " the broker's advertised.listeners can be reached from here.";
    }

    private static int lengthOfAnswer(String server) throws IOException {
        int colon = server.lastIndexOf(':');
        // Its length, ApiVersions (18) in version 0, a correlation id, and an empty client id.
        ByteBuffer request = ByteBuffer.allocate(14)
                .putInt(10)
                .putShort((short) 18)
                .putShort((short) 0)
                .putInt(1)
                .putShort((short) 0);
        try (Socket socket = new Socket()) {
            socket.connect(
                    new InetSocketAddress(
                            server.substring(0, Math.max(0, colon)), Integer.parseInt(server.substring(colon + 1))),
                    TIMEOUT_MILLIS);
            socket.setSoTimeout(TIMEOUT_MILLIS);
            socket.getOutputStream().write(request.array());
            return new DataInputStream(socket.getInputStream()).readInt();
        }
    }
}
