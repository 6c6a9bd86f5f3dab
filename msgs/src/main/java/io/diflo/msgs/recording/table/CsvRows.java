package io.diflo.msgs.recording.table;

import com.univocity.parsers.common.TextParsingException;
import com.univocity.parsers.csv.CsvParser;
import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.recording.storage.DataFile;
import io.diflo.msgs.recording.storage.ReadLimits;
import java.io.BufferedReader;
import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The rows under a table's header, each with a cell for every named column. */
final class CsvRows implements AutoCloseable {
  /** The cells of one row, and the line on which it starts. */
  record Row(Path file, long line, List<String> cells) {
    BadInputException fault(String reason) {
      return CsvText.fault(file, line, reason);
    }
  }

  /**
   * Text with one kind of line end and no byte order marks, which fails when too much of it goes by
   * without a row.
   */
  private final class Metered extends FilterReader {
    private boolean afterReturn;

    Metered(Reader text) {
      super(text);
    }

    @Override
    public int read(char[] target, int offset, int length) throws IOException {
      int count = super.read(target, offset, length);
      charactersSinceRow += count;
      if (charactersSinceRow > CsvText.MAX_ROW_CHARACTERS) {
        throw new ReadLimits.Exceeded(
            "a row has more than " + CsvText.MAX_ROW_CHARACTERS + " characters");
      }
      int end = offset;
      for (int i = offset; i < offset + count; i++) {
        char next = target[i];
        if (next != '\ufeff' && (next != '\n' || !afterReturn)) {
          target[end++] = next == '\r' ? '\n' : next;
        }
        afterReturn = next == '\r';
      }
      return count < 0 ? count : end > offset ? end - offset : read(target, offset, length);
    }
  }

  private final Path file;
  private final CsvHeader header;
  private final CsvParser parser;
  private final long linesSkipped;
  private long linesRead;
  private long charactersSinceRow;
  private @Nullable Row cutRow;

  /** All the rows. */
  CsvRows(Path file, CsvHeader header) {
    this(file, header, header.firstRowLine(), LineStart.FIRST);
  }

  /** The rows from {@code firstLine} on, which counts from 1 and is not before {@code start}. */
  CsvRows(Path file, CsvHeader header, long firstLine, LineStart start) {
    this.linesSkipped = firstLine - 1;
    this.file = file;
    this.header = header;
    this.parser = CsvText.parser(header.separator());
    try {
      BufferedReader text = CsvText.open(file, start);
      for (linesRead = start.line() - 1; linesRead < linesSkipped; linesRead++) {
        text.readLine();
      }
      parser.beginParsing(new Metered(text));
    } catch (IOException e) {
      throw DataFile.unreadable(file, e);
    } catch (TextParsingException e) {
      throw CsvText.unreadable(file, linesRead + 1, e);
    }
  }

  /** The next row, which must be there. */
  Row first() {
    Row row = next();
    if (row == null) {
      throw CsvText.fault(file, linesSkipped + 1, "no whole row follows the header");
    }
    return row;
  }

  /** Null at the end. */
  @Nullable Row next() {
    Row row = nextWithContent();
    if (row == null) {
      return null;
    }
    int size = row.cells().size();
    if (size < header.width() && nextWithContent() == null) {
      cutRow = row;
      return null;
    }
    boolean overflows =
        row.cells().stream().skip(header.names().size()).anyMatch(cell -> !cell.isEmpty());
    if (size < header.width() || overflows) {
      throw row.fault(
          "%s cells under %s column names; give each row one cell for each column"
              .formatted(size, header.width()));
    }
    return row;
  }

  /**
   * A short last row, as a killed logger leaves. It is left out: its last number may be cut too.
   */
  Optional<Row> cutRow() {
    return Optional.ofNullable(cutRow);
  }

  private @Nullable Row nextWithContent() {
    try {
      for (String[] cells = parser.parseNext(); cells != null; cells = parser.parseNext()) {
        Row row = new Row(file, linesRead + 1, CsvText.cells(cells, header.separator()));
        linesRead = linesSkipped + parser.getContext().currentLine();
        row.cells().forEach(cell -> checkQuotesIn(cell, row));
        if (Cells.width(row.cells()) > 0
            && !isComment(row)
            && !header.preamble().contains(row.cells())) {
          charactersSinceRow = 0;
          return row;
        }
      }
      return null;
    } catch (TextParsingException e) {
      throw CsvText.unreadable(file, linesRead + 1, e);
    }
  }

  /** A quoted cell may span lines. But when they look like rows, a stray quote swallowed them. */
  private void checkQuotesIn(String cell, Row row) {
    if (cell.indexOf('\n') < 0) {
      return;
    }
    for (String line : cell.lines().skip(1).toList()) {
      if (line.split(Pattern.quote(header.separator()), -1).length >= header.width()) {
        throw row.fault("a quote is left open; close or remove it");
      }
    }
  }

  /** A row that merely starts with a mark, as "#12" does, has its columns, and is data. */
  private boolean isComment(Row row) {
    String first = row.cells().get(0);
    return CsvText.isComment(first)
        && (row.cells().size() < header.width()
            || first.matches("(?s)(#+|%+|//) .*")
            || header.separator().equals(CsvText.SPACES));
  }

  @Override
  public void close() {
    parser.stopParsing();
  }
}
