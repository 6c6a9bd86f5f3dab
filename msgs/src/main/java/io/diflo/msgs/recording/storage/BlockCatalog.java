package io.diflo.msgs.recording.storage;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;

/** Builds the index of a {@link BlockFile}, from the one in the file or from a scan. */
public final class BlockCatalog {
  private final Map<Integer, Declaration> channels = new TreeMap<>();
  private final Map<String, String> texts = new HashMap<>();
  private final List<Block> blocks = new ArrayList<>();
  private long characters;
  private OptionalLong cutBytes = OptionalLong.empty();

  // The block being gathered.
  private long blockOffset;
  private TimeSpan blockSpan = TimeSpan.NONE;
  private final Set<Integer> blockChannels = new HashSet<>();

  /** Interns a name or a definition, which a file may repeat many times. */
  public String intern(String text) throws ReadLimits.Exceeded {
    String known = texts.putIfAbsent(text, text);
    characters += known == null ? text.length() : 0;
    ReadLimits.check("a list of topics and types", characters, ReadLimits.DECLARED_CHARACTERS);
    return known == null ? text : known;
  }

  public void declare(int channel, Declaration declaration) throws ReadLimits.Exceeded {
    channels.putIfAbsent(channel, declaration);
    if (channels.size() > ReadLimits.CHANNELS) {
      throw new ReadLimits.Exceeded(
          "it has more than " + ReadLimits.CHANNELS + " topics and publishers");
    }
  }

  boolean declares(int channel) {
    return channels.containsKey(channel);
  }

  public void add(Block block) {
    blocks.add(block);
  }

  /** Whether it has blocks, and declares every channel that they hold. */
  public boolean isComplete() {
    return !blocks.isEmpty()
        && !channels.isEmpty()
        && blocks.stream().allMatch(block -> channels.keySet().containsAll(block.channels()));
  }

  /** A {@link Block.Sink} that counts a message, if it is whole, into the block being gathered. */
  public void note(int channel, long receivedNanos, ByteReader in, long length) throws IOException {
    in.skip(length);
    if (declares(channel)) {
      blockChannels.add(channel);
      blockSpan = blockSpan.union(TimeSpan.at(receivedNanos));
    }
  }

  /** Ends the block being gathered at {@code offset}, if it is empty or has grown large enough. */
  public void offerBoundary(long offset) {
    if (blockSpan.isEmpty() || offset - blockOffset >= Block.UNCHUNKED_BYTES) {
      endBlock(offset, false);
    }
  }

  public void endBlock(long end, boolean cut) {
    if (!blockSpan.isEmpty()) {
      add(new Block(blockOffset, end - blockOffset, blockSpan, blockChannels, cut));
    }
    blockOffset = end;
    blockSpan = TimeSpan.NONE;
    blockChannels.clear();
  }

  /** Ends the file at {@code offset}, where the first record that is not whole and sound starts. */
  public void cutAt(long offset, long fileBytes) {
    if (blockOffset < offset) {
      endBlock(offset, false);
    }
    cutBytes = OptionalLong.of(fileBytes - offset);
  }

  public BlockFile toFile(Path path, Path source, Block.Layout layout) {
    return new BlockFile(path, source, channels, List.copyOf(blocks), layout, cutBytes);
  }
}
