package io.diflo.cli;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.diflo.node.mqtt.RobotStatus;
import java.io.UncheckedIOException;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A robot's state as one line of JSON. It is ASCII, so no robot's text can drive a terminal. */
final class FleetJson {
  private static final ObjectMapper JSON =
      JsonMapper.builder()
          .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
          .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
          .build();

  record Line(
      String time,
      String robot,
      boolean clear,
      boolean caution,
      String reason,
      String detail,
      String modelId,
      @Nullable Double risk,
      @Nullable Double heardSecondsAgo) {}

  private FleetJson() {}

  static String line(Instant time, RobotStatus robot) {
    var line =
        new Line(
            time.toString(),
            robot.robot(),
            robot.isClear(),
            robot.caution(),
            robot.reason().orElse(""),
            robot.detail(),
            robot.modelId(),
            robot.risk().stream().filter(Double::isFinite).boxed().findAny().orElse(null),
            robot.heardAgo().map(age -> age.toMillis() / 1e3).orElse(null));
    try {
      return JSON.writeValueAsString(line);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }
}
