package dev.landed.yaml;

import static dev.landed.yaml.Scalars.require;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.Signature;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Checks of PEM text. Each throws an IllegalArgumentException that says what is wrong and quotes nothing. */
public final class Pem {
    private static final Pattern KEY = Pattern.compile("-----END (RSA |EC |ENCRYPTED )?PRIVATE KEY-----");
    private static final Pattern PKCS8 = Pattern.compile("-----BEGIN PRIVATE KEY-----([^-]++)");
    private static final Pattern CERTIFICATE =
            Pattern.compile("-----BEGIN CERTIFICATE-----[^-]++-----END CERTIFICATE-----");
    private static final Map<String, String> SIGNATURES = Map.of("RSA", "SHA256withRSA", "EC", "SHA256withECDSA");

    private Pem() {}

    /** The key's text, with real line breaks where a one-line variable had {@code \n}. */
    public static String privateKey(String text) {
        require(!text.contains("PUBLIC KEY-----") || KEY.matcher(text).find(), "is a public key, not the private one");
        require(
                text.contains("-----BEGIN ") && KEY.matcher(text).find(),
                "is not a private key in PEM form, from -----BEGIN PRIVATE KEY----- to its END line");
        return text.replace("\\n", "\n").strip() + "\n";
    }

    public static boolean encrypted(String key) {
        return key.contains("BEGIN ENCRYPTED") || key.contains("4,ENCRYPTED");
    }

    public static List<Certificate> certificates(String text) {
        List<Certificate> certificates = new ArrayList<>();
        Matcher block = CERTIFICATE.matcher(text);
        try {
            while (block.find()) {
                certificates.add(CertificateFactory.getInstance("X.509")
                        .generateCertificate(
                                new ByteArrayInputStream(block.group().getBytes(UTF_8))));
            }
        } catch (CertificateException e) {
            throw new IllegalArgumentException("holds a certificate that is damaged", e);
        }
        require(!certificates.isEmpty(), "holds no certificate. It needs PEM text: -----BEGIN CERTIFICATE-----");
        return certificates;
    }

    /** Whether the key is known not to be the certificate's. Forms that the JDK cannot read get the benefit of the doubt. */
    public static boolean mismatched(Certificate certificate, String key) {
        String algorithm = certificate.getPublicKey().getAlgorithm();
        Matcher body = PKCS8.matcher(key);
        if (!body.find() || !SIGNATURES.containsKey(algorithm)) {
            return false;
        }
        try {
            var encoded = new PKCS8EncodedKeySpec(Base64.getMimeDecoder().decode(body.group(1)));
            Signature signature = Signature.getInstance(SIGNATURES.get(algorithm));
            signature.initSign(KeyFactory.getInstance(algorithm).generatePrivate(encoded));
            byte[] signed = signature.sign();
            signature.initVerify(certificate.getPublicKey());
            return !signature.verify(signed);
        } catch (GeneralSecurityException | IllegalArgumentException e) {
            return true;
        }
    }
}
