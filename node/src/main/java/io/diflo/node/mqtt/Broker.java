package io.diflo.node.mqtt;

import io.diflo.msgs.error.BadInputException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Optional;
import javax.net.ssl.SSLContext;

/** An MQTT broker's address and credentials. */
public record Broker(String host, int port, Optional<SSLContext> tls, Optional<Login> login) {
  private static final int PLAIN_PORT = 1883;
  private static final int TLS_PORT = 8883;
  private static final int MAX_PORT = 65_535;

  /** A user's name and password. It prints as the name alone. */
  public record Login(String user, Optional<String> password) {
    @Override
    public String toString() {
      return user;
    }
  }

  /**
   * The broker at {@code mqtt://host[:port]}, or with TLS at {@code mqtts://host[:port]}. Paho's
   * {@code tcp://} and {@code ssl://} mean the same.
   *
   * @throws BadInputException that never repeats the URL, since that may hold a password
   */
  public static Broker at(String url, TlsFiles files, Optional<Login> login) {
    if (url.contains("@")) {
      throw new BadInputException(
          "a broker's URL must not hold a user or a password, since any process can read it;"
              + " use --mqtt-user, and --mqtt-password-file or DIFLO_MQTT_PASSWORD");
    }
    URI uri = parse(url);
    boolean secure =
        switch (String.valueOf(uri.getScheme())) {
          case "mqtts", "ssl" -> true;
          case "mqtt", "tcp" -> false;
          default -> throw malformed();
        };
    if (!secure && !files.equals(TlsFiles.NONE)) {
      throw new BadInputException("certificates need a URL that starts with mqtts://");
    }
    int usualPort = secure ? TLS_PORT : PLAIN_PORT;
    return new Broker(
        uri.getHost(),
        uri.getPort() < 0 ? usualPort : uri.getPort(),
        secure ? Optional.of(files.context()) : Optional.empty(),
        login);
  }

  private static URI parse(String url) {
    try {
      URI uri = new URI(url);
      String bare = uri.getScheme() + "://" + uri.getRawAuthority();
      boolean hasMore = !url.equals(bare) && !url.equals(bare + "/");
      if (hasMore || uri.getHost() == null || uri.getPort() == 0 || uri.getPort() > MAX_PORT) {
        throw malformed();
      }
      return uri;
    } catch (URISyntaxException quotesTheUrl) {
      throw malformed();
    }
  }

  private static BadInputException malformed() {
    return new BadInputException("a broker's URL is mqtt://HOST[:PORT] or mqtts://HOST[:PORT]");
  }

  @Override
  public String toString() {
    return (tls.isPresent() ? "mqtts://" : "mqtt://") + host + ":" + port;
  }
}
