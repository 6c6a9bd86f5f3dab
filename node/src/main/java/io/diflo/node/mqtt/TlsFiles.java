package io.diflo.node.mqtt;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.diflo.msgs.error.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.InvalidKeyException;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.SignatureException;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.util.Optional;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.openssl.PEMKeyPair;
import org.bouncycastle.openssl.PEMParser;
import org.bouncycastle.openssl.jcajce.JcaPEMKeyConverter;

/**
 * The PEM files that Mosquitto's clients call {@code cafile}, {@code cert} and {@code key}.
 *
 * @param authorities whom to trust; if empty, those that Java trusts
 * @param certificate this client's own, followed by any intermediate ones
 */
public record TlsFiles(Optional<Path> authorities, Optional<Path> certificate, Optional<Path> key) {
  public static final TlsFiles NONE =
      new TlsFiles(Optional.empty(), Optional.empty(), Optional.empty());

  /** The key store lives in memory alone, so its password guards nothing. */
  private static final char[] NO_PASSWORD = {};

  public TlsFiles {
    if (certificate.isPresent() != key.isPresent()) {
      throw new BadInputException("a client certificate and its key go together; give both");
    }
  }

  SSLContext context() {
    try {
      var trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
      trust.init(authorities.isPresent() ? trusted(authorities.get()) : null);
      var keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
      keys.init(identity(), NO_PASSWORD);
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
      return context;
    } catch (GeneralSecurityException | IOException e) {
      throw new BadInputException("cannot set up TLS: " + e, e);
    }
  }

  private static KeyStore trusted(Path file) throws GeneralSecurityException, IOException {
    KeyStore store = emptyStore();
    for (Certificate authority : certificatesIn(file)) {
      store.setCertificateEntry("authority " + store.size(), authority);
    }
    return store;
  }

  private KeyStore identity() throws GeneralSecurityException, IOException {
    KeyStore store = emptyStore();
    if (certificate.isPresent() && key.isPresent()) {
      Certificate[] chain = certificatesIn(certificate.get());
      PrivateKey secret = keyIn(key.get());
      if (!belongTogether(secret, chain[0])) {
        throw new BadInputException(key.get() + " is not the key of " + certificate.get());
      }
      store.setKeyEntry("client", secret, NO_PASSWORD, chain);
    }
    return store;
  }

  private static KeyStore emptyStore() throws GeneralSecurityException, IOException {
    KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
    store.load(null, null);
    return store;
  }

  private static Certificate[] certificatesIn(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      var found = CertificateFactory.getInstance("X.509").generateCertificates(in);
      if (found.isEmpty()) {
        throw new BadInputException(file + " holds no PEM certificate");
      }
      return found.toArray(Certificate[]::new);
    } catch (CertificateException e) {
      throw new BadInputException(file + " is not a file of PEM certificates", e);
    }
  }

  private static PrivateKey keyIn(Path file) throws IOException {
    try (PEMParser pem = new PEMParser(Files.newBufferedReader(file, ISO_8859_1))) {
      for (Object entry = pem.readObject(); entry != null; entry = pem.readObject()) {
        Object content = entry instanceof PEMKeyPair pair ? pair.getPrivateKeyInfo() : entry;
        if (content instanceof PrivateKeyInfo info) {
          return new JcaPEMKeyConverter().getPrivateKey(info);
        }
      }
    } catch (IllegalStateException badBase64) {
      throw new BadInputException(file + " is damaged", badBase64);
    }
    throw new BadInputException(file + " holds no PEM private key without a passphrase");
  }

  /** A broker would only hang up on a wrong key, without saying why. */
  private static boolean belongTogether(PrivateKey key, Certificate certificate)
      throws GeneralSecurityException {
    Signature signature =
        Signature.getInstance(
            switch (key.getAlgorithm()) {
              case "RSA" -> "SHA256withRSA";
              case "EC" -> "SHA256withECDSA";
              default -> key.getAlgorithm();
            });
    signature.initSign(key);
    byte[] signed = signature.sign();
    try {
      signature.initVerify(certificate.getPublicKey());
      return signature.verify(signed);
    } catch (InvalidKeyException | SignatureException ofAnotherKind) {
      return false;
    }
  }
}
