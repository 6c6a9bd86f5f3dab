package io.diflo.msgs.recording;

import io.diflo.msgs.Delivery;
import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.recording.mcap.McapWriter;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Writes a rosbag2 folder: one MCAP file and, on closing, metadata.yaml. Threads may share it. */
public final class BagWriter implements AutoCloseable {
  private final Path file;
  private final McapWriter mcap;
  private final boolean withMetadata;
  private final Map<OfferedQos, String> profiles = new ConcurrentHashMap<>();
  private boolean closed;

  private BagWriter(Path file, boolean withMetadata) throws IOException {
    this.withMetadata = withMetadata;
    this.file = file;
    this.mcap = new McapWriter(file);
  }

  /** Throws {@link BadInputException} if anything but an empty folder is already there. */
  public static BagWriter create(Path folder) {
    try {
      if (Files.exists(folder) && !isEmptyFolder(folder)) {
        throw new BadInputException(folder + " already exists; choose another name or remove it");
      }
      Files.createDirectories(folder);
      return new BagWriter(folder.resolve(folder.toRealPath().getFileName() + "_0.mcap"), true);
    } catch (IOException e) {
      throw unwritable(folder, e);
    }
  }

  /** Writes a bare MCAP file, which must not exist yet, with no folder around it. */
  public static BagWriter createFile(Path file) {
    try {
      return new BagWriter(file, false);
    } catch (IOException e) {
      throw unwritable(file, e);
    }
  }

  /** The MCAP file, which is a recording by itself once the writer is closed. */
  public Path file() {
    return file;
  }

  /** Messages may come in any order, but each topic keeps to one type. */
  public void write(Delivery delivery) {
    append(delivery, "");
  }

  /** The same, with the topic's QoS. That of its first message is stored. */
  public void write(Delivery delivery, OfferedQos qos) {
    append(delivery, profiles.computeIfAbsent(qos, OfferedQos::profiles));
  }

  private synchronized void append(Delivery delivery, String qosProfiles) {
    if (closed) {
      throw new IllegalStateException(file + " is closed");
    }
    if (delivery.receivedNanos() < 0) {
      throw new BadInputException("cannot write " + file + ": a bag cannot hold negative times");
    }
    try {
      mcap.write(delivery, qosProfiles);
    } catch (IOException e) {
      throw unwritable(file, e);
    }
  }

  @Override
  public synchronized void close() {
    if (closed) {
      return;
    }
    closed = true;
    try {
      mcap.close();
      if (withMetadata) {
        BagMetadata.write(file, mcap);
      }
    } catch (IOException e) {
      throw unwritable(file, e);
    }
  }

  private static boolean isEmptyFolder(Path path) throws IOException {
    if (!Files.isDirectory(path)) {
      return false;
    }
    try (Stream<Path> children = Files.list(path)) {
      return children.findAny().isEmpty();
    }
  }

  private static BadInputException unwritable(Path path, IOException cause) {
    String reason =
        cause instanceof AccessDeniedException ? "permission denied" : cause.getMessage();
    return new BadInputException("cannot write " + path + ": " + reason, cause);
  }
}
