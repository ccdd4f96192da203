package dev.landed.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** A certificate authority made for this JVM, and a certificate that it signed for {@code localhost} and 127.0.0.1. */
public final class PrivateCa {
    private static final String PASSWORD = "for-tests";
    private static PrivateCa shared;

    private final String authority;
    private final String certificate;
    private final String key;
    private final SSLContext context = SSLContext.getInstance("TLS");

    private PrivateCa() throws IOException, GeneralSecurityException {
        Path file = Files.createTempDirectory("landed-ca").resolve("keys.p12");
        generate(file, "-alias", "ca", "-dname", "CN=Landed test CA", "-ext", "bc:c");
        generate(
                file,
                "-alias",
                "server",
                "-dname",
                "CN=localhost",
                "-signer",
                "ca",
                "-ext",
                "san=dns:localhost,ip:127.0.0.1");
        KeyStore keys = KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray());
        Files.delete(file);
        Files.delete(file.getParent());

        var signer = keys.getCertificate("ca");
        authority = pem("CERTIFICATE", signer.getEncoded());
        certificate = pem("CERTIFICATE", keys.getCertificate("server").getEncoded());
        key = pem("PRIVATE KEY", keys.getKey("server", PASSWORD.toCharArray()).getEncoded());

        keys.deleteEntry("ca");
        keys.setCertificateEntry("ca", signer);
        KeyManagerFactory identity = KeyManagerFactory.getInstance("PKIX");
        identity.init(keys, PASSWORD.toCharArray());
        TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
        trust.init(keys);
        context.init(identity.getKeyManagers(), trust.getTrustManagers(), null);
    }

    public static synchronized PrivateCa shared() {
        if (shared == null) {
            try {
                shared = new PrivateCa();
            } catch (IOException | GeneralSecurityException e) {
                throw new IllegalStateException(e);
            }
        }
        return shared;
    }

    /** The text of a {@code ca-file}. */
    public String authorityPem() {
        return authority;
    }

    public String serverCertificatePem() {
        return certificate;
    }

    public String serverKeyPem() {
        return key;
    }

    /** Serves the certificate and trusts the authority, so it suits both ends. */
    public SSLContext sslContext() {
        return context;
    }

    private static void generate(Path file, String... options) {
        String keytool =
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
        List<String> command =
                new ArrayList<>(List.of(keytool, "-J-XX:TieredStopAtLevel=1", "-genkeypair", "-keyalg", "EC"));
        command.addAll(List.of("-keystore", file.toString(), "-storepass", PASSWORD, "-startdate", "-1d"));
        command.addAll(List.of(options));
        CommandResult.of(new ProcessBuilder(command)).orThrow();
    }

    private static String pem(String label, byte[] der) {
        String body = Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(der);
        return "-----BEGIN " + label + "-----\n" + body + "\n-----END " + label + "-----\n";
    }
}
