package io.diflo.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import com.univocity.parsers.common.TextWritingException;
import com.univocity.parsers.csv.CsvWriter;
import com.univocity.parsers.csv.CsvWriterSettings;
import io.diflo.model.signal.Moment;
import io.diflo.model.signal.Nanos;
import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.recording.Recording;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.Writer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/** A table that {@code replay} writes. Each row begins with its recording and its time. */
final class ReplayCsv implements AutoCloseable {

  private final Path path;
  private final OutputFile file;

  ReplayCsv(Path path, List<String> columns) {
    this.path = path;
    List<String> header = Stream.concat(Stream.of("recording", "time"), columns.stream()).toList();
    file = new OutputFile(path, String.join(",", header));
    csvTo(file.writer()).writeHeaders(header);
  }

  /** A place for the rows of {@code recording}, which any one thread may fill. */
  Part part(Recording recording) {
    Path spool = path.resolveSibling(".diflo-" + UUID.randomUUID());
    try {
      return new Part(recording, FileChannel.open(spool, CREATE_NEW, READ, WRITE, DELETE_ON_CLOSE));
    } catch (IOException e) {
      throw cannotWrite(e);
    }
  }

  void commit() {
    file.commit();
  }

  @Override
  public void close() {
    file.close();
  }

  /** {@code text}, after {@code prefix} if a spreadsheet would take it for a formula. */
  static String notAFormula(String text, String prefix) {
    return text.replaceFirst("^(?=[=+@\\s-])", prefix);
  }

  private static CsvWriter csvTo(Writer writer) {
    CsvWriterSettings settings = new CsvWriterSettings();
    settings.setQuoteEscapingEnabled(true);
    settings.trimValues(false);
    return new CsvWriter(writer, settings);
  }

  private BadInputException cannotWrite(Exception cause) {
    return new BadInputException("cannot write " + path + ": is the disk full?", cause);
  }

  /**
   * One recording's rows. They wait on disk, where their number does not matter, in a file that
   * loses its name as it opens and so is never left behind.
   */
  final class Part implements AutoCloseable {
    private final String name;
    private final long startNanos;
    private final FileChannel spool;
    private final Writer writer;
    private final CsvWriter csv;

    /**
     * Thrown only by {@link #append}: from {@link #add} it would pass for the recording's fault.
     */
    private Optional<BadInputException> failure = Optional.empty();

    private Part(Recording recording, FileChannel spool) {
      // ./ names the same path.
      name = notAFormula(recording.name(), "./");
      startNanos = recording.startNanos();
      this.spool = spool;
      writer = new BufferedWriter(Channels.newWriter(spool, UTF_8));
      csv = csvTo(writer);
    }

    void add(Moment at, Object... cells) {
      if (failure.isPresent()) {
        return;
      }
      try {
        csv.addValues(name, Nanos.toSeconds(at.receivedNanos() - startNanos));
        csv.addValues(cells);
        csv.writeValuesToRow();
      } catch (TextWritingException e) {
        failure = Optional.of(cannotWrite(e));
      }
    }

    /** Puts the rows at the end of the file. */
    void append() {
      if (failure.isPresent()) {
        throw failure.get();
      }
      try {
        writer.flush();
        Channels.newReader(spool.position(0), UTF_8).transferTo(file.writer());
      } catch (IOException e) {
        throw cannotWrite(e);
      }
    }

    @Override
    public void close() {
      try {
        spool.close();
      } catch (IOException e) {
        throw cannotWrite(e);
      }
    }
  }
}
