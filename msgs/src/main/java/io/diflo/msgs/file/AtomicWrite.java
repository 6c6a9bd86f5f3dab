package io.diflo.msgs.file;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Writes a file or a folder so that, after a kill or a power cut, it is either whole or not there.
 * The content is built as a draft on the target's file system, synced, and renamed into place.
 *
 * <pre>{@code
 * try (AtomicWrite write = new AtomicWrite(target)) {
 *   Files.writeString(write.draft(), text);
 *   write.commit();
 * }
 * }</pre>
 */
public final class AtomicWrite implements AutoCloseable {
  private final Path target;
  private final Path existingAncestor;
  private final ScratchFolder scratch;

  /** A symbolic link is followed. Missing folders above the target are created by the commit. */
  public AtomicWrite(Path target) throws IOException {
    this.target = Files.exists(target) ? target.toRealPath() : target.toAbsolutePath().normalize();
    Path ancestor = parent(this.target);
    while (!Files.exists(ancestor)) {
      ancestor = parent(ancestor);
    }
    existingAncestor = ancestor;
    scratch = new ScratchFolder(ancestor);
  }

  /** Creates or replaces a file in one call. */
  public static void replace(Path file, byte[] bytes) throws IOException {
    try (AtomicWrite write = new AtomicWrite(file)) {
      Files.write(write.draft(), bytes);
      write.commit();
    }
  }

  /** Where the caller creates the file or the folder. It has the target's name. */
  public Path draft() {
    return scratch.resolve(target.getFileName().toString());
  }

  /** Deletes the draft, as far as it exists now, even if Ctrl-C skips {@link #close}. */
  public void discardOnExit() throws IOException {
    scratch.deleteOnExit();
  }

  /**
   * Puts the draft in the target's place. A file replaces only a file, and a folder only a folder.
   */
  public void commit() throws IOException {
    for (Path path : ScratchFolder.parentsFirst(draft())) {
      sync(path);
    }
    if (!Files.isDirectory(parent(target))) {
      Files.createDirectories(parent(target));
    }
    if (Files.isDirectory(draft()) && Files.isDirectory(target)) {
      replaceFolder();
    } else {
      Files.move(draft(), target, ATOMIC_MOVE);
    }
    // A rename, like a new folder, lasts only once the folder that lists it is synced.
    for (Path folder = target; !folder.equals(existingAncestor); folder = parent(folder)) {
      sync(parent(folder));
    }
  }

  /** Discards the draft, unless it was committed. */
  @Override
  public void close() {
    scratch.close();
  }

  /**
   * No rename replaces a folder that holds files, so this takes two. A kill between them leaves no
   * target, and both versions whole in the scratch folder.
   */
  private void replaceFolder() throws IOException {
    Path replaced = scratch.resolve(target.getFileName() + ".replaced");
    Files.move(target, replaced, ATOMIC_MOVE);
    try {
      Files.move(draft(), target, ATOMIC_MOVE);
    } catch (IOException e) {
      Files.move(replaced, target, ATOMIC_MOVE);
      throw e;
    }
  }

  /** Not through a FileChannel, which the interrupt of a shutdown would close. */
  private static void sync(Path path) throws IOException {
    try (AsynchronousFileChannel channel = AsynchronousFileChannel.open(path)) {
      channel.force(true);
    } catch (IOException e) {
      // Some network file systems cannot sync a folder.
      if (!Files.isDirectory(path)) {
        throw e;
      }
    }
  }

  private static Path parent(Path path) throws IOException {
    if (path.getNameCount() == 0) {
      throw new IOException("the root folder cannot be replaced");
    }
    return requireNonNull(path.getParent());
  }
}
