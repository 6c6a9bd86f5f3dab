package io.diflo.msgs.recording;

import io.diflo.msgs.recording.mcap.McapWriter;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;
import org.yaml.snakeyaml.error.YAMLException;

/** A bag folder's metadata.yaml. */
final class BagMetadata {
  static final String FILE_NAME = "metadata.yaml";

  private static final Logger LOG = LoggerFactory.getLogger(BagMetadata.class);

  /** Humble's version, which every later release reads. */
  private static final String DOCUMENT =
      """
      rosbag2_bagfile_information:
        version: 5
        storage_identifier: mcap
        duration:
          nanoseconds: %3$s
        starting_time:
          nanoseconds_since_epoch: %2$s
        message_count: %4$s
        topics_with_message_count:%5$s
        compression_format: ''
        compression_mode: ''
        relative_file_paths:
          - %1$s
        files:
          - path: %1$s
            starting_time:
              nanoseconds_since_epoch: %2$s
            duration:
              nanoseconds: %3$s
            message_count: %4$s
      """;

  private static final String TOPIC =
      """

          - topic_metadata:
              name: %s
              type: %s
              serialization_format: cdr
              offered_qos_profiles: "%s"
            message_count: %s\
      """;

  private BagMetadata() {}

  /**
   * The names of the data files that the folder's metadata lists. The files themselves say all the
   * rest, so metadata that cannot be read lists nothing and is no error.
   */
  static List<String> listedFiles(Path folder) {
    Path file = folder.resolve(FILE_NAME);
    try (InputStream in = Files.newInputStream(file)) {
      if (new Yaml(new SafeConstructor(new LoaderOptions())).load(in) instanceof Map<?, ?> root
          && root.get("rosbag2_bagfile_information") instanceof Map<?, ?> bag
          && bag.get("relative_file_paths") instanceof List<?> paths) {
        // Early releases put the folder's name in front.
        return paths.stream()
            .map(path -> String.valueOf(path).replaceFirst("^.*/", ""))
            .distinct()
            .toList();
      }
    } catch (IOException | YAMLException e) {
      LOG.warn("Ignoring {}, which cannot be read as YAML", file);
    }
    return List.of();
  }

  static void write(Path dataFile, McapWriter written) throws IOException {
    String topics =
        written.channels().stream()
            .map(
                c ->
                    TOPIC.formatted(
                        quoted(c.topic()),
                        quoted(c.type().name()),
                        c.qosProfiles().replace("\n", "\\n"),
                        c.messageCount()))
            .collect(Collectors.joining());
    Files.writeString(
        dataFile.resolveSibling(FILE_NAME),
        DOCUMENT.formatted(
            quoted(dataFile.getFileName().toString()),
            written.span().firstNanos(),
            written.span().lengthNanos(),
            written.messageCount(),
            topics.isEmpty() ? " []" : topics));
  }

  private static String quoted(String text) {
    return "'" + text.replace("'", "''") + "'";
  }
}
