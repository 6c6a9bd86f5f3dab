package io.diflo.msgs.recording.sqlite;

import io.diflo.msgs.recording.storage.BlockCatalog;
import io.diflo.msgs.recording.storage.Cursor;
import io.diflo.msgs.recording.storage.DataFile;
import io.diflo.msgs.recording.storage.Declaration;
import io.diflo.msgs.recording.storage.Entry;
import io.diflo.msgs.recording.storage.ReadLimits;
import io.diflo.msgs.recording.storage.Selection;
import io.diflo.msgs.recording.storage.TimeSpan;
import io.diflo.msgs.recording.storage.Truncation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteConnection;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteLimits;
import org.sqlite.SQLiteOpenMode;

/**
 * rosbag2's SQLite storage. Type definitions are in it from Iron on.
 *
 * @param path the file as the user knows it
 * @param source where its bytes are
 */
public record SqliteFile(Path path, Path source, Map<Long, Declaration> topicsById, TimeSpan span)
    implements DataFile {
  public static DataFile open(Path path, Path source) {
    try {
      // A database with a log is rightly shorter than it says.
      boolean cut = !hasLog(source) && SqliteSalvage.isNeededFor(source);
      return cut ? SqliteSalvage.open(path, source) : openWhole(path, source);
    } catch (IOException e) {
      throw DataFile.unreadable(path, e);
    }
  }

  private static DataFile openWhole(Path path, Path source) throws IOException {
    try (Connection db = connect(source);
        Statement sql = db.createStatement()) {
      return new SqliteFile(path, source, topics(sql), span(sql));
    } catch (SQLException e) {
      boolean corrupt = e.getErrorCode() == SQLiteErrorCode.SQLITE_CORRUPT.code;
      if (corrupt && Truncation.writtenBytes(source) < Files.size(source)) {
        return SqliteSalvage.open(path, source);
      }
      throw DataFile.unreadable(path, e);
    }
  }

  public static Path logOf(Path file) {
    return file.resolveSibling(file.getFileName() + "-wal");
  }

  public static boolean hasLog(Path file) {
    return logOf(file).toFile().length() > 0;
  }

  @Override
  public List<Declaration> declarations() {
    return List.copyOf(topicsById.values());
  }

  @Override
  public Cursor read(Selection selection) {
    try {
      Connection db = connect(source);
      try {
        ResultSet rows = db.createStatement().executeQuery(query(selection));
        Cursor entries = () -> next(rows);
        return entries.onClose(() -> close(db));
      } catch (SQLException e) {
        db.close();
        throw e;
      }
    } catch (SQLException e) {
      throw DataFile.unreadable(path, e);
    }
  }

  private String query(Selection selection) {
    String ids =
        topicsById.entrySet().stream()
            .filter(topic -> selection.topics().contains(topic.getValue().topic()))
            .map(topic -> topic.getKey().toString())
            .collect(Collectors.joining(","));
    return """
        SELECT topic_id, timestamp, %s FROM messages
        WHERE topic_id IN (%s) AND timestamp BETWEEN %s AND %s ORDER BY timestamp, id
        """
        .formatted(
            selection.timesOnly() ? "NULL" : "data",
            ids,
            selection.span().firstNanos(),
            selection.span().lastNanos());
  }

  private @Nullable Entry next(ResultSet rows) {
    try {
      Declaration topic = rows.next() ? topicsById.get(rows.getLong(1)) : null;
      if (topic == null) {
        return null;
      }
      byte[] payload = rows.getBytes(3);
      return new Entry.Stored(topic, rows.getLong(2), payload == null ? new byte[0] : payload);
    } catch (SQLException e) {
      throw DataFile.unreadable(path, e);
    }
  }

  private void close(Connection db) {
    try {
      db.close();
    } catch (SQLException e) {
      throw DataFile.unreadable(path, e);
    }
  }

  /**
   * Even a read-only connection creates files beside a database, unless it is told that the
   * database is immutable. That would also hide a log, but one with a log is a private copy.
   */
  private static Connection connect(Path file) throws SQLException {
    SQLiteConfig config = new SQLiteConfig();
    config.setReadOnly(true);
    config.setOpenMode(SQLiteOpenMode.NOMUTEX); // Each read has a connection of its own.
    Connection db =
        config.createConnection(
            "jdbc:sqlite:" + file.toUri() + (hasLog(file) ? "" : "?immutable=1"));
    ((SQLiteConnection) db).setLimit(SQLiteLimits.SQLITE_LIMIT_LENGTH, ReadLimits.MESSAGE_BYTES);
    return db;
  }

  /** Views do not count: reading one need never end. */
  private static boolean hasTable(Statement sql, String name) throws SQLException {
    try (ResultSet table =
        sql.executeQuery(
            "SELECT 1 FROM sqlite_master WHERE type = 'table' AND name = '" + name + "'")) {
      return table.next();
    }
  }

  private static Map<Long, Declaration> topics(Statement sql) throws SQLException, IOException {
    if (!hasTable(sql, "topics") || !hasTable(sql, "messages")) {
      throw new IOException("it is an SQLite database, but not a bag");
    }
    String query =
        hasTable(sql, "message_definitions")
            ? """
            SELECT t.id, name, type, serialization_format, encoding, encoded_message_definition
            FROM topics t LEFT JOIN message_definitions ON topic_type = type
            """
            : "SELECT id, name, type, serialization_format, '', '' FROM topics";
    BlockCatalog texts = new BlockCatalog();
    Map<Long, Declaration> byId = new TreeMap<>();
    try (ResultSet rows = sql.executeQuery(query)) {
      for (int count = 1; rows.next(); count++) {
        if (count > ReadLimits.CHANNELS) {
          throw new ReadLimits.Exceeded("it has more than " + ReadLimits.CHANNELS + " topics");
        }
        byId.put(
            rows.getLong(1),
            new Declaration(
                texts.intern(text(rows, 2)),
                texts.intern(text(rows, 3)),
                texts.intern(text(rows, 4)),
                texts.intern(text(rows, 5)),
                texts.intern(text(rows, 6))));
      }
    }
    return byId;
  }

  private static TimeSpan span(Statement sql) throws SQLException {
    // Asked for apart, each comes straight from the index.
    try (ResultSet row =
        sql.executeQuery(
            "SELECT (SELECT min(timestamp) FROM messages), (SELECT max(timestamp) FROM messages)")) {
      return row.next() && row.getObject(1) != null
          ? new TimeSpan(row.getLong(1), row.getLong(2))
          : TimeSpan.NONE;
    }
  }

  private static String text(ResultSet row, int column) throws SQLException {
    String text = row.getString(column);
    return text == null ? "" : text;
  }
}
