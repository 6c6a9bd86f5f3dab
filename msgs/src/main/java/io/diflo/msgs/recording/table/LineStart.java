package io.diflo.msgs.recording.table;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * A line of a table and its place in the bytes, so that reading can begin there.
 *
 * @param line counted from 1
 * @param offsetBytes after any unzipping
 */
record LineStart(long line, long offsetBytes) {
  static final LineStart FIRST = new LineStart(1, 0);

  private static final int BUFFER_BYTES = 1 << 16;

  /**
   * For each of these ascending lines, the nearest start at or before it. That is its own, unless a
   * line end takes several bytes, as in UTF-16.
   */
  static List<LineStart> nearest(Path file, List<Long> lines) throws IOException {
    List<LineStart> starts = new ArrayList<>();
    if (new String(new byte[] {'\r', '\n'}, CsvText.charsetOf(file)).equals("\r\n")) {
      try (InputStream bytes = CsvText.bytesOf(file)) {
        find(bytes, lines, starts);
      }
    }
    while (starts.size() < lines.size()) {
      starts.add(FIRST);
    }
    return starts;
  }

  /** A line ends with a return, a line feed or both, as it does for {@link CsvRows}. */
  private static void find(InputStream bytes, List<Long> lines, List<LineStart> starts)
      throws IOException {
    byte[] buffer = new byte[BUFFER_BYTES];
    long offset = 0;
    long line = 0;
    byte last = '\n';
    for (int count = bytes.read(buffer); count >= 0; count = bytes.read(buffer)) {
      for (int i = 0; i < count; i++, offset++) {
        boolean startsLine = last == '\n' || (last == '\r' && buffer[i] != '\n');
        if (startsLine && ++line == lines.get(starts.size())) {
          starts.add(new LineStart(line, offset));
          if (starts.size() == lines.size()) {
            return;
          }
        }
        last = buffer[i];
      }
    }
  }
}
