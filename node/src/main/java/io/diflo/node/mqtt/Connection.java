package io.diflo.node.mqtt;

import com.google.protobuf.MessageLite;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.eclipse.paho.client.mqttv3.IMqttMessageListener;
import org.eclipse.paho.client.mqttv3.MqttAsyncClient;
import org.eclipse.paho.client.mqttv3.MqttConnectOptions;
import org.eclipse.paho.client.mqttv3.MqttException;
import org.eclipse.paho.client.mqttv3.internal.NetworkModule;
import org.eclipse.paho.client.mqttv3.persist.MemoryPersistence;

/**
 * One connection to a broker, in which every wait is bounded. It starts with a clean session and is
 * never resumed, so nothing that it failed to deliver is sent again.
 */
final class Connection implements AutoCloseable {
  private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(5);
  private static final Duration ANSWER_TIMEOUT = Duration.ofSeconds(1);
  private static final int KEEP_ALIVE_SECONDS = 2;

  /**
   * Silences Paho, which logs what it also throws. A logger's level lasts only while it is
   * referenced.
   */
  private static final Logger PAHO_LOG = Logger.getLogger(MqttAsyncClient.class.getPackageName());

  static {
    PAHO_LOG.setLevel(Level.OFF);
  }

  /** The qualities of service that every broker has. */
  enum Qos {
    AT_MOST_ONCE(0),
    AT_LEAST_ONCE(1);

    private final int level;

    Qos(int level) {
      this.level = level;
    }
  }

  /** What the broker publishes and retains if the connection ends without a {@link #leave}. */
  record Will(String topic, MessageLite message) {}

  private final MqttAsyncClient client;

  private Connection(String clientId, BrokerSocket socket) throws MqttException {
    client =
        new MqttAsyncClient("tcp://unused", clientId, new MemoryPersistence()) {
          @Override
          protected NetworkModule[] createNetworkModules(String url, MqttConnectOptions options) {
            return new NetworkModule[] {socket};
          }
        };
  }

  static Connection open(Broker broker, String clientId, Optional<Will> will)
      throws IOException, MqttException {
    MqttConnectOptions options = new MqttConnectOptions();
    options.setMqttVersion(MqttConnectOptions.MQTT_VERSION_3_1_1);
    options.setKeepAliveInterval(KEEP_ALIVE_SECONDS);
    broker.login().ifPresent(login -> options.setUserName(login.user()));
    broker
        .login()
        .flatMap(Broker.Login::password)
        .map(String::toCharArray)
        .ifPresent(options::setPassword);
    will.ifPresent(
        w -> options.setWill(w.topic(), w.message().toByteArray(), Qos.AT_LEAST_ONCE.level, true));
    Connection connection = new Connection(clientId, BrokerSocket.open(broker, CONNECT_TIMEOUT));
    try {
      connection.client.connect(options).waitForCompletion(CONNECT_TIMEOUT.toMillis());
      return connection;
    } catch (MqttException e) {
      connection.close();
      throw e;
    }
  }

  /** Returns once the broker has the message or, if it is sent at most once, the socket has. */
  void publish(String topic, MessageLite message, Qos qos, boolean retained) throws MqttException {
    client
        .publish(topic, message.toByteArray(), qos.level, retained)
        .waitForCompletion(ANSWER_TIMEOUT.toMillis());
  }

  /** {@code listener} is called on a thread of Paho's. */
  void subscribe(String filter, IMqttMessageListener listener) throws MqttException {
    var token = client.subscribe(filter, Qos.AT_MOST_ONCE.level, listener);
    token.waitForCompletion(CONNECT_TIMEOUT.toMillis());
    if (token.getGrantedQos()[0] == MqttException.REASON_CODE_SUBSCRIBE_FAILED) {
      throw new MqttException(MqttException.REASON_CODE_NOT_AUTHORIZED);
    }
  }

  void requireOpen() throws MqttException {
    if (!client.isConnected()) {
      throw new MqttException(MqttException.REASON_CODE_CONNECTION_LOST);
    }
  }

  /** Sends DISCONNECT, so that the broker discards the will. */
  void leave() throws MqttException {
    client.disconnect(0).waitForCompletion(ANSWER_TIMEOUT.toMillis());
  }

  @Override
  public void close() throws MqttException {
    client.disconnectForcibly(0, 0, false);
  }
}
