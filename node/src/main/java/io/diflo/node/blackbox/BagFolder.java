package io.diflo.node.blackbox;

import io.diflo.msgs.file.AtomicWrite;
import io.diflo.msgs.recording.BagWriter;
import io.diflo.node.monitor.Reason;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The black box's bags on the disk, such as {@code 000012-20270102T050600Z-extrapolation.mcap}. The
 * number says which is the oldest, since many robots start with a wrong clock.
 */
public final class BagFolder {
  private static final Pattern BAG = Pattern.compile("\\d{6,18}-\\d{8}T\\d{6}Z-[a-z_]+\\.mcap");
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmssX", Locale.ROOT).withZone(ZoneOffset.UTC);

  /** The latch and the event log share the disk, and matter more. */
  private static final long SPARE_BYTES = 10_000_000;

  /** Says how much room is left in a folder. */
  interface Disk {
    long usableBytes(Path folder) throws IOException;
  }

  private final Disk disk;
  private final Path folder;
  private final long maxBytes;
  private final AtomicLong lastNumber;

  /** Touches only files that are named as its bags are, so a renamed one is kept. */
  public BagFolder(Path folder, long maxBytes) {
    this(folder, maxBytes, path -> path.toFile().getUsableSpace());
  }

  BagFolder(Path folder, long maxBytes, Disk disk) {
    this.disk = disk;
    this.folder = folder;
    this.maxBytes = maxBytes;
    lastNumber =
        new AtomicLong(newestFirst().stream().mapToLong(BagFolder::number).max().orElse(0));
  }

  /** The path for the next bag. It does not touch the disk, and any thread may ask. */
  Path nextPath(Instant time, Reason reason) {
    return folder.resolve(
        String.format(
            Locale.ROOT,
            "%06d-%s-%s.mcap",
            lastNumber.incrementAndGet(),
            TIME.format(time),
            reason));
  }

  /** Creates or replaces a bag of at most {@code mostBytes}, and then deletes the oldest ones. */
  void write(Path bag, long mostBytes, Consumer<BagWriter> content) throws IOException {
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
    deleteDrafts();
    if (disk.usableBytes(folder) < mostBytes + SPARE_BYTES) {
      throw new IOException("the disk is nearly full");
    }
    try (AtomicWrite write = new AtomicWrite(bag)) {
      try (BagWriter writer = BagWriter.createFile(write.draft())) {
        content.accept(writer);
      }
      write.commit();
    }
    deleteOldest();
  }

  /** The newest bag stays, whatever its size. */
  private void deleteOldest() throws IOException {
    List<File> bags = newestFirst();
    long bytes = 0;
    for (File bag : bags) {
      bytes += bag.length();
      if (bytes > maxBytes && !bag.equals(bags.get(0))) {
        Files.deleteIfExists(bag.toPath());
      }
    }
  }

  /** A node that was killed in mid-write leaves its scratch folder behind. */
  private void deleteDrafts() throws IOException {
    for (File scratch : filesIn(folder.toFile())) {
      if (scratch.getName().startsWith(".diflo-")) {
        for (File draft : filesIn(scratch)) {
          Files.deleteIfExists(draft.toPath());
        }
        Files.deleteIfExists(scratch.toPath());
      }
    }
  }

  private List<File> newestFirst() {
    return filesIn(folder.toFile()).stream()
        .filter(file -> BAG.matcher(file.getName()).matches())
        .sorted(Comparator.comparingLong(BagFolder::number).reversed())
        .toList();
  }

  private static List<File> filesIn(File folder) {
    return Stream.of(Objects.requireNonNullElse(folder.listFiles(), new File[0])).toList();
  }

  private static long number(File bag) {
    return Long.parseLong(bag.getName().substring(0, bag.getName().indexOf('-')));
  }
}
