package io.diflo.cli;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.core.io.NumberOutput;
import com.univocity.parsers.csv.CsvWriter;
import com.univocity.parsers.csv.CsvWriterSettings;
import io.diflo.console.Text;
import io.diflo.model.signal.Inputs;
import io.diflo.msgs.Delivery;
import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.recording.Recording;
import io.diflo.msgs.recording.Rows;
import io.diflo.msgs.recording.Topic;
import io.diflo.msgs.schema.FieldPath;
import io.diflo.msgs.schema.MalformedMessageException;
import io.diflo.msgs.schema.Message;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "echo",
    description = "Prints a topic's messages as lines of JSON, or some of their fields as CSV.",
    footer = {
      "%nExamples:",
      "  diflo echo run_01 /odom --limit 1",
      "  diflo echo run_01@10:20 /odom --field twist.twist.linear.x > speed.csv"
    })
final class EchoCommand extends Subcommand {
  private static final Logger LOG = LoggerFactory.getLogger(EchoCommand.class);

  /** Asking whether anyone still reads, as {@code head} soon does not, flushes the output. */
  private static final int LINES_PER_CHECK = 1024;

  @Parameters(index = "0", paramLabel = "RECORDING", description = "A bag or a CSV file.")
  private String name;

  @Parameters(index = "1", paramLabel = "TOPIC", description = "Of a CSV file: " + Rows.TOPIC + ".")
  private String topicName;

  @Option(
      names = "--field",
      paramLabel = "PATH",
      description =
          "Print this number or text, such as data[3], after the receive time. May repeat.")
  private List<String> paths = new ArrayList<>();

  @Option(names = "--limit", paramLabel = "N", description = "Stop after this many messages.")
  private long limit = Long.MAX_VALUE;

  private List<FieldPath> fields = List.of();
  private Set<FieldPath> textFields = Set.of();
  private final CsvWriter csv = new CsvWriter(new CsvWriterSettings());
  private final Set<FieldPath> carried = new HashSet<>();
  private final StringBuilder line = new StringBuilder();
  private long count;
  private long malformedCount;
  private String firstFault = "";

  @Override
  public Integer call() {
    if (limit < 1) {
      throw new BadInputException("--limit must be at least 1");
    }
    Recording recording = recording(name);
    Topic topic = Inputs.topicIn(recording, topicName);
    fields = paths.stream().map(FieldPath::parse).toList();
    textFields =
        fields.stream().filter(field -> field.isText(topic.requireType())).collect(toSet());
    fields.stream()
        .filter(field -> !textFields.contains(field))
        .forEach(field -> field.check(topic.requireType()));
    if (!fields.isEmpty()) {

      print("time_ns," + Text.printable(csv.writeRowToString(paths)));
    }
    try {
      recording.readWhile(Set.of(topicName), this::echo);
    } finally {
      out().flush();
    }
    fields.stream()
        .filter(field -> !carried.contains(field))
        .forEach(field -> LOG.warn("None of these messages has a value for {}", field));
    if (malformedCount > 0) {
      throw new BadInputException(
          "left out %d of %d messages; the first: %s".formatted(malformedCount, count, firstFault));
    }
    return 0;
  }

  /** Prints a message, and tells whether more are wanted. */
  private boolean echo(Delivery delivery) {
    try {
      if (fields.isEmpty()) {
        MessageJson.write(delivery.asRecorded(), out());
      } else {
        out().write(row(delivery));
      }
    } catch (MalformedMessageException e) {
      firstFault = malformedCount++ == 0 ? String.valueOf(e.getMessage()) : firstFault;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return ++count < limit && (count % LINES_PER_CHECK != 0 || isRead());
  }

  /** A field that this message does not carry leaves its cell empty. */
  private String row(Delivery delivery) {
    Message message = delivery.message();
    line.setLength(0);
    line.append(delivery.receivedNanos());
    for (FieldPath field : fields) {
      line.append(',');
      int cellStart = line.length();
      if (textFields.contains(field)) {
        field
            .readText(message)
            .map(Text::printable)
            .filter(text -> !text.isBlank())
            .ifPresent(text -> line.append(csv.writeRowToString(text)));
      } else {
        field.read(message).ifPresent(value -> line.append(NumberOutput.toString(value, true)));
      }
      if (line.length() > cellStart) {
        carried.add(field);
      }
    }
    return line.append('\n').toString();
  }

  /** Standard output keeps its errors from the writer on top of it. */
  private boolean isRead() {
    return !out().checkError() && !System.out.checkError();
  }
}
