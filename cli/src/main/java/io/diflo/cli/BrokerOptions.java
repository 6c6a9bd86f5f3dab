package io.diflo.cli;

import io.diflo.msgs.error.BadInputException;
import io.diflo.node.mqtt.Broker;
import io.diflo.node.mqtt.TlsFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** {@code --mqtt} and its companions, for every command that talks to a broker. */
final class BrokerOptions {
  private static final String PASSWORD_VARIABLE = "DIFLO_MQTT_PASSWORD";

  @Option(
      names = "--mqtt",
      paramLabel = "URL",
      description = "The fleet's broker: mqtt://HOST[:PORT], or mqtts://HOST[:PORT] for TLS.")
  private Optional<String> url;

  @Option(names = "--mqtt-user", paramLabel = "NAME", description = "The user to log in as.")
  private Optional<String> user;

  @Option(
      names = "--mqtt-password-file",
      paramLabel = "FILE",
      description =
          "Its first line is the password. Default: the variable " + PASSWORD_VARIABLE + ".")
  private Optional<Path> passwordFile;

  /** Known only to be refused: the complaint about an unknown option would quote its value. */
  @Option(names = "--mqtt-password", hidden = true)
  private Optional<String> typedPassword;

  @Option(
      names = "--mqtt-ca",
      paramLabel = "PEM",
      description = "The authority that signed the broker's certificate. Default: Java's own list.")
  private Optional<Path> authorities;

  @Option(names = "--mqtt-cert", paramLabel = "PEM", description = "A client certificate.")
  private Optional<Path> certificate;

  @Option(names = "--mqtt-key", paramLabel = "PEM", description = "The certificate's private key.")
  private Optional<Path> key;

  /** Empty without {@code --mqtt}. Reads every file that was named, and connects to nothing. */
  Optional<Broker> get() {
    if (typedPassword.isPresent()) {
      throw new BadInputException(
          "any process can read a command line; use --mqtt-password-file or " + PASSWORD_VARIABLE);
    }
    if (url.isEmpty()
        && Stream.of(user, passwordFile, authorities, certificate, key)
            .anyMatch(Optional::isPresent)) {
      throw new BadInputException("the --mqtt-* options need a broker: add --mqtt URL");
    }
    return url.map(at -> Broker.at(at, new TlsFiles(authorities, certificate, key), login()));
  }

  private Optional<Broker.Login> login() {
    Optional<String> password =
        passwordFile
            .map(BrokerOptions::passwordIn)
            .or(() -> Optional.ofNullable(System.getenv(PASSWORD_VARIABLE)))
            .filter(text -> !text.isEmpty());
    if (password.isPresent() && user.isEmpty()) {
      throw new BadInputException("an MQTT password needs a user: add --mqtt-user NAME");
    }
    return user.map(name -> new Broker.Login(name, password));
  }

  /** The file goes unnamed, in case what was typed for it is the password itself. */
  private static String passwordIn(Path file) {
    try (var lines = Files.newBufferedReader(file)) {
      return Optional.ofNullable(lines.readLine())
          .filter(line -> !line.isEmpty())
          .orElseThrow(() -> new BadInputException("--mqtt-password-file has an empty first line"));
    } catch (IOException e) {
      throw new BadInputException(
          "cannot read --mqtt-password-file: " + e.getClass().getSimpleName());
    }
  }
}
