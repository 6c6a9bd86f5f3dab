package io.diflo.msgs.recording.storage;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Set;

/**
 * A byte range of a file whose messages are sorted together: a chunk, or some unchunked messages.
 *
 * @param channels those that have messages in it; empty if that is not known
 * @param cut whether it is a chunk that the end of the file cuts short
 */
public record Block(long offset, long length, TimeSpan span, Set<Integer> channels, boolean cut) {
  /** How much of an unchunked file is taken at a time. */
  static final int UNCHUNKED_BYTES = 1 << 20;

  /** How one format lays messages out in a block. */
  public interface Layout {
    void read(Path file, Block block, Sink sink) throws IOException;
  }

  /** Takes a message, whose payload is the next bytes of {@code in}. It may leave them unread. */
  public interface Sink {
    void accept(int channel, long receivedNanos, ByteReader in, long length) throws IOException;
  }

  public Block {
    channels = Set.copyOf(channels);
  }

  boolean mayHold(Set<Integer> wanted) {
    return channels.isEmpty() ? !wanted.isEmpty() : !Collections.disjoint(channels, wanted);
  }
}
