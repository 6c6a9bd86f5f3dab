package io.diflo.node.live;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import io.diflo.msgs.error.BadInputException;
import io.diflo.node.monitor.Reason;
import io.diflo.node.monitor.Stop;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URLEncoder;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Carries a latched stop over a restart. The latch is the existence of the file. Its text only says
 * why, so a write that was cut short still holds the robot.
 *
 * <p>One node at a time owns it. Two would take turns on one topic, and the all-clear of one would
 * undo the stop of the other.
 */
final class LatchFile implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(LatchFile.class);

  /** Waits until a file or a folder is on the disk. */
  interface Disk {
    void sync(Path path) throws IOException;
  }

  private final Disk disk;
  private final Path folder;
  private final Path file;
  private final FileChannel lock;
  private Optional<Stop> kept = Optional.empty();
  private boolean unsynced;

  /**
   * Claims the latch of one robot: of the node called {@code node} on that DDS domain.
   *
   * @throws BadInputException if a latch could not be kept here, or another node has this one
   */
  LatchFile(Path folder, int domainId, String node) {
    this(folder, domainId, node, LatchFile::fsync);
  }

  LatchFile(Path folder, int domainId, String node, Disk disk) {
    this.disk = disk;
    this.folder = folder.toAbsolutePath();
    String name = nameOf(domainId, node);
    file = this.folder.resolve(name + ".latch");
    try {
      createFolder(this.folder);
      Files.delete(Files.createTempFile(this.folder, "probe", null));
      lock = FileChannel.open(this.folder.resolve(name + ".lock"), CREATE, WRITE);
      if (!tryLock()) {
        lock.close();
        throw new BadInputException(
            "%s is already running on domain %d; end it, or rename this one: --ros-args -r __node:=NAME"
                .formatted(node, domainId));
      }
    } catch (IOException e) {
      throw unusable(e);
    }
  }

  /** What one node's files in a state folder are called, such as {@code domain-0%2Fdiflo}. */
  static String nameOf(int domainId, String node) {
    return "domain-" + domainId + URLEncoder.encode(node, UTF_8);
  }

  /** The system lets go of the lock when its process ends, however that happens. */
  private boolean tryLock() throws IOException {
    try {
      return lock.tryLock() != null;
    } catch (OverlappingFileLockException heldInThisProcess) {
      return false;
    }
  }

  /**
   * The stop that an earlier run left behind.
   *
   * @throws BadInputException if it cannot be read
   */
  Optional<Stop> restore() {
    try {
      if (Files.notExists(file)) {
        return Optional.empty();
      }
      String why = new String(Files.readAllBytes(file), UTF_8).strip();
      // A latch that cannot be read is of the kind that no override lifts.
      Reason reason =
          Stream.of(Reason.values())
              .filter(named -> why.startsWith(named + ":"))
              .findFirst()
              .orElse(Reason.INTERNAL_ERROR);
      kept = Optional.of(new Stop(reason, "latched before this start (" + why + ")").asLatched());
      LOG.warn("A stop is still latched in {}. It holds until a reset", file);
      return kept;
    } catch (IOException e) {
      throw unusable(e);
    }
  }

  /** Brings the file in line with the verdict, quickly, so that it outlives the process. */
  void write(Optional<Stop> stop) throws IOException {
    Optional<Stop> latch = stop.filter(Stop::latched);
    if (latch.equals(kept)) {
      return;
    }
    if (latch.isPresent()) {
      createFolder(this.folder);
      Files.write(file, (latch.get() + "\n").getBytes(UTF_8));
    } else {
      Files.deleteIfExists(file);
    }
    kept = latch;
    unsynced = latch.isPresent();
  }

  /** Waits for the disk, so that a new latch outlives a power cut too. */
  void sync() throws IOException {
    if (unsynced) {
      disk.sync(file);
      // A new file exists only once its folder's entry is on the disk.
      disk.sync(folder);
      unsynced = false;
    }
  }

  /** Uses the kind of channel that the interrupt of a shutdown does not close. */
  private static void fsync(Path path) throws IOException {
    try (AsynchronousFileChannel channel = AsynchronousFileChannel.open(path)) {
      channel.force(true);
    }
  }

  /** Leaves the latch to the next node. */
  @Override
  public void close() {
    try {
      lock.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private BadInputException unusable(IOException e) {
    return new BadInputException("cannot keep a latch in " + folder + ": " + e, e);
  }

  private void createFolder(Path path) throws IOException {
    Path parent = path.getParent();
    // Java 17 refuses to "create" a folder that is a symbolic link.
    if (parent != null && !Files.isDirectory(path)) {
      createFolder(parent);
      Files.createDirectories(path);
      disk.sync(parent);
    }
  }
}
