package io.diflo.cli;

import io.diflo.console.Text;
import io.diflo.node.mqtt.RobotStatus;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** A fleet in words. Whoever can publish to the broker chose these texts, so they are cut short. */
final class FleetTable {
  private static final int MAX_CELL_CHARACTERS = 200;

  private FleetTable() {}

  /** Stops come last, where they stay in sight if the fleet is longer than the screen. */
  static String of(List<RobotStatus> robots) {
    List<List<String>> rows = new ArrayList<>();
    rows.add(List.of("Robot", "Verdict", "Reason", "Risk", "Heard", "Model", "Detail"));
    robots.stream()
        .sorted(Comparator.comparing(robot -> !robot.isClear()))
        .forEach(robot -> rows.add(row(robot)));
    long clear = robots.stream().filter(RobotStatus::isClear).count();
    return Text.table(rows.get(0).size(), rows)
        + "\n\n%d clear, %d stopped".formatted(clear, robots.size() - clear);
  }

  private static List<String> row(RobotStatus robot) {
    return List.of(
        cell(robot.robot()),
        robot.isClear() ? (robot.caution() ? "caution" : "clear") : "STOP",
        cell(robot.reason().orElse("")),
        robot.risk().isPresent() ? "%.2f".formatted(robot.risk().getAsDouble()) : "",
        robot.heardAgo().map(age -> "%.1f s ago".formatted(age.toMillis() / 1e3)).orElse(""),
        cell(robot.modelId()),
        cell(robot.detail()));
  }

  static String line(RobotStatus robot) {
    return cell(robot.robot())
        + robot
            .reason()
            .map(why -> " STOP " + cell(why + ": " + robot.detail()))
            .orElse(robot.caution() ? " clear, with caution" : " clear");
  }

  private static String cell(String text) {
    return Text.printable(text.substring(0, Math.min(text.length(), MAX_CELL_CHARACTERS)));
  }
}
