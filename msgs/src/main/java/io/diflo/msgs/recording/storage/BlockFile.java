package io.diflo.msgs.recording.storage;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/**
 * A bag file that is read a block at a time, as MCAP and ROS 1 bags are. A block with no selected
 * message is never opened, and of the others only the selected messages are kept.
 *
 * @param path the file as the user knows it
 * @param source where its bytes are
 */
record BlockFile(
    Path path,
    Path source,
    Map<Integer, Declaration> channels,
    List<Block> blocks,
    Block.Layout layout,
    OptionalLong cutBytes)
    implements DataFile {
  /** Roughly what an entry takes besides its payload. */
  private static final long ENTRY_BYTES = 100;

  private static final byte[] UNREAD = {};

  @Override
  public List<Declaration> declarations() {
    return List.copyOf(channels.values());
  }

  @Override
  public TimeSpan span() {
    return blocks.stream().map(Block::span).reduce(TimeSpan.NONE, TimeSpan::union);
  }

  @Override
  public Cursor read(Selection selection) {
    Pass pass = new Pass(selection);
    return new TimeMerge(
        blocks.stream()
            .filter(block -> block.span().overlaps(selection.span()))
            .filter(block -> block.mayHold(pass.wanted.keySet()))
            .map(block -> new TimeMerge.Run(block.span().firstNanos(), () -> pass.load(block)))
            .toList());
  }

  /** One pass over the file. */
  private final class Pass {
    private final Selection selection;
    private final Map<Integer, Declaration> wanted = new HashMap<>(channels);
    private long bufferedBytes;

    Pass(Selection selection) {
      this.selection = selection;
      wanted.values().removeIf(declared -> !selection.topics().contains(declared.topic()));
    }

    Cursor load(Block block) {
      long before = bufferedBytes;
      List<Entry> entries = new ArrayList<>();
      try {
        layout.read(
            source,
            block,
            (channel, nanos, in, length) -> {
              Declaration declared = wanted.get(channel);
              if (declared != null && selection.span().contains(nanos)) {
                entries.add(new Entry.Stored(declared, nanos, payload(in, length)));
              }
            });
      } catch (IOException e) {
        throw DataFile.unreadable(path, e);
      }
      long loadedBytes = bufferedBytes - before;
      entries.sort(Comparator.comparingLong(Entry::receivedNanos));
      Cursor sorted = new ArrayDeque<>(entries)::poll;
      return sorted.onClose(() -> bufferedBytes -= loadedBytes);
    }

    private byte[] payload(ByteReader in, long length) throws IOException {
      long bytes = ENTRY_BYTES + (selection.timesOnly() ? 0 : ReadLimits.messageSize(length));
      if (bufferedBytes + bytes > ReadLimits.BUFFERED_BYTES) {
        throw new ReadLimits.Exceeded(
            "putting its messages in time order takes more than the limit of %s MiB"
                .formatted(ReadLimits.BUFFERED_BYTES >> 20));
      }
      byte[] payload = UNREAD;
      if (selection.timesOnly()) {
        in.skip(length); // A message counts only if it is whole.
      } else {
        payload = in.bytes(length);
      }
      bufferedBytes += bytes;
      return payload;
    }
  }
}
