package dev.landed.base.yaml;

import static dev.landed.base.yaml.Scalars.require;

import java.io.IOException;
import java.io.StringReader;
import java.security.GeneralSecurityException;
import java.security.PrivateKey;
import java.security.Provider;
import java.security.Signature;
import java.security.cert.Certificate;
import java.security.interfaces.RSAPrivateCrtKey;
import java.util.Map;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.jce.provider.BouncyCastleProvider;
import org.bouncycastle.openssl.PEMEncryptedKeyPair;
import org.bouncycastle.openssl.PEMKeyPair;
import org.bouncycastle.openssl.PEMParser;
import org.bouncycastle.openssl.jcajce.JcaPEMKeyConverter;
import org.bouncycastle.openssl.jcajce.JcePEMDecryptorProviderBuilder;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.pkcs.PKCS8EncryptedPrivateKeyInfo;
import org.bouncycastle.pkcs.PKCSException;
import org.bouncycastle.pkcs.jcajce.JcePKCSPBEInputDecryptorProviderBuilder;
import org.jspecify.annotations.Nullable;

/**
 * Opens private keys, for {@code check} and for each login alike. A failure is an IllegalArgumentException that is
 * worded to follow the key's name, and quotes nothing.
 *
 * <p>The JDK cannot read most of the forms that OpenSSL writes, and Snowflake's driver opens a key only to log in.
 */
public final class PrivateKeys {
    private static final int FEWEST_BITS = 2048;
    private static final Map<String, String> SIGNATURES =
            Map.of("RSA", "SHA256withRSA", "EC", "SHA256withECDSA", "ECDSA", "SHA256withECDSA");

    /** Made at its first use, since that is slow and only an encrypted key needs it. */
    private static final class Ciphers {
        static final Provider PROVIDER = new BouncyCastleProvider();
    }

    private PrivateKeys() {}

    /** A key that Snowflake takes. */
    public static PrivateKey forSnowflake(String text, @Nullable String passphrase) {
        PrivateKey key = open(text, passphrase);
        if (!(key instanceof RSAPrivateCrtKey rsa)) {
            throw new IllegalArgumentException("is an " + key.getAlgorithm()
                    + " key, but the driver needs RSA. Make one with: openssl genrsa 2048");
        }
        int bits = rsa.getModulus().bitLength();
        require(bits >= FEWEST_BITS, "has " + bits + " bits, but Snowflake needs at least " + FEWEST_BITS);
        return key;
    }

    /** A key that the HTTPS server takes. */
    public static PrivateKey forServer(String text) {
        require(!Pem.encrypted(text), "is encrypted. The server needs a key without a passphrase");
        PrivateKey key = open(text, null);
        require(
                SIGNATURES.containsKey(key.getAlgorithm()),
                "is an " + key.getAlgorithm() + " key, but the server needs RSA or EC");
        return key;
    }

    /** Whether a key from {@link #forServer} is the certificate's. */
    public static boolean belongsTo(Certificate certificate, PrivateKey key) {
        try {
            Signature signature = Signature.getInstance(SIGNATURES.get(key.getAlgorithm()));
            signature.initSign(key);
            byte[] signed = signature.sign();
            signature.initVerify(certificate.getPublicKey());
            return signature.verify(signed);
        } catch (GeneralSecurityException e) {
            return false;
        }
    }

    private static PrivateKey open(String text, @Nullable String passphrase) {
        String pem = Pem.privateKey(text);
        require(
                passphrase != null || !Pem.encrypted(pem),
                "is encrypted. Give its passphrase in private-key-passphrase");
        try (PEMParser parser = new PEMParser(new StringReader(pem))) {
            PrivateKeyInfo key = decrypted(parser.readObject(), passphrase == null ? "" : passphrase);
            return new JcaPEMKeyConverter().getPrivateKey(key);
        } catch (IOException | OperatorCreationException | PKCSException | RuntimeException e) {
            throw new IllegalArgumentException(
                    Pem.encrypted(pem)
                            ? "does not open with private-key-passphrase. The passphrase is wrong, or the key is damaged"
                            : "is damaged: the text between its BEGIN and END lines is not a whole key",
                    e);
        }
    }

    private static PrivateKeyInfo decrypted(Object parsed, String passphrase)
            throws IOException, OperatorCreationException, PKCSException {
        if (parsed instanceof PKCS8EncryptedPrivateKeyInfo encrypted) {
            return encrypted.decryptPrivateKeyInfo(new JcePKCSPBEInputDecryptorProviderBuilder()
                    .setProvider(Ciphers.PROVIDER)
                    .build(passphrase.toCharArray()));
        }
        if (parsed instanceof PEMEncryptedKeyPair encrypted) {
            return encrypted
                    .decryptKeyPair(new JcePEMDecryptorProviderBuilder()
                            .setProvider(Ciphers.PROVIDER)
                            .build(passphrase.toCharArray()))
                    .getPrivateKeyInfo();
        }
        return parsed instanceof PEMKeyPair pair ? pair.getPrivateKeyInfo() : (PrivateKeyInfo) parsed;
    }
}
