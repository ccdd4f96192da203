package dev.landed.simulator;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PublicKey;
import java.security.spec.X509EncodedKeySpec;
import java.util.Base64;

/** An RSA key pair for logging in to the simulator. */
public record LoginKey(KeyPair pair) {
    public static LoginKey generate() {
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
            generator.initialize(2048);
            return new LoginKey(generator.generateKeyPair());
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every JDK has RSA", e);
        }
    }

    /** Reads a PEM public key, or its body alone as {@code ALTER USER} takes it. */
    static PublicKey readPublicKey(String pem) {
        try {
            byte[] der = Base64.getMimeDecoder().decode(pem.replaceAll("-----[A-Z ]+-----", ""));
            return KeyFactory.getInstance("RSA").generatePublic(new X509EncodedKeySpec(der));
        } catch (GeneralSecurityException | IllegalArgumentException e) {
            throw new IllegalArgumentException("this is not an RSA public key in PEM form", e);
        }
    }

    public PublicKey publicKey() {
        return pair.getPublic();
    }

    /** The private key as unencrypted PKCS#8. */
    public String privatePem() {
        String body = Base64.getMimeEncoder(64, new byte[] {'\n'})
                .encodeToString(pair.getPrivate().getEncoded());
        return "-----BEGIN PRIVATE KEY-----\n" + body + "\n-----END PRIVATE KEY-----\n";
    }

    /** Writes the private key to that file, and returns the file. */
    public Path writeTo(Path file) {
        try {
            return Files.writeString(file, privatePem());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
