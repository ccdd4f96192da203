package dev.landed.base.yaml;

import static dev.landed.base.yaml.Scalars.require;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import org.jspecify.annotations.Nullable;

/** Keys and certificates as PEM text. Wrong text gets an IllegalArgumentException that says why, and quotes nothing. */
public final class Pem {
    private static final Pattern KEY = Pattern.compile("(?s)-----BEGIN ((?:RSA |EC |ENCRYPTED )?PRIVATE KEY)-----"
            + "(?:\\s*+Proc-Type: 4,ENCRYPTED\\s*+DEK-Info: ([A-Z0-9-]++,\\p{XDigit}++))?([^-]*+)-----END \\1-----");
    private static final Pattern CERTIFICATE =
            Pattern.compile("-----BEGIN CERTIFICATE-----[^-]++-----END CERTIFICATE-----");

    private Pem() {}

    /**
     * The key as OpenSSL would write it. On their way through variables and secret stores, its line breaks may have
     * become spaces or {@code \n}, or the whole text may have been put into base64.
     */
    public static String privateKey(String text) {
        String pem = (text.strip().startsWith("LS0tLS1") ? new String(decoded(text), UTF_8) : text)
                .replaceAll("\\\\+[rn]|\\r", "\n")
                .replaceAll("\\h", " ");
        Matcher key = KEY.matcher(pem);
        require(key.find(), whyNoKey(pem));
        String headers = key.group(2) == null ? "" : "Proc-Type: 4,ENCRYPTED\nDEK-Info: " + key.group(2) + "\n\n";
        String body = Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(decoded(key.group(3)));
        return "-----BEGIN " + key.group(1) + "-----\n" + headers + body + "\n-----END " + key.group(1) + "-----\n";
    }

    private static String whyNoKey(String text) {
        if (text.contains("PUBLIC KEY-----")) {
            return "is a public key, not the private one";
        }
        if (text.contains("BEGIN OPENSSH")) {
            return "is in OpenSSH's own form. Convert a copy of it with: ssh-keygen -p -m PKCS8 -f COPY";
        }
        return text.startsWith("MII")
                ? "lacks its first and last lines. Give the whole PEM text, from -----BEGIN to its END line"
                : "is not a private key in PEM form, from -----BEGIN PRIVATE KEY----- to its END line";
    }

    private static byte[] decoded(String base64) {
        try {
            return Base64.getDecoder().decode(base64.replaceAll("\\s", ""));
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("is damaged: its text is not base64", e);
        }
    }

    public static boolean encrypted(String key) {
        return key.contains("BEGIN ENCRYPTED") || key.contains("4,ENCRYPTED");
    }

    public static List<Certificate> certificates(String text) {
        List<Certificate> certificates = new ArrayList<>();
        // The text may hold a key too, which the factory would refuse.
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

    /** Trusts these certificates and no others, or the JDK's own if given null. */
    public static X509TrustManager trusting(@Nullable List<Certificate> roots) {
        try {
            KeyStore store = null;
            if (roots != null) {
                store = KeyStore.getInstance(KeyStore.getDefaultType());
                store.load(null, null);
                for (int i = 0; i < roots.size(); i++) {
                    store.setCertificateEntry("root-" + i, roots.get(i));
                }
            }
            TrustManagerFactory factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            factory.init(store);
            return (X509TrustManager) factory.getTrustManagers()[0];
        } catch (GeneralSecurityException | IOException e) {
            throw new IllegalStateException("The JDK cannot trust certificates that it has read", e);
        }
    }
}
