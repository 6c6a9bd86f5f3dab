package io.diflo.paper.image;

import io.diflo.msgs.error.BadInputException;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;

/** MNIST, Fashion-MNIST or KMNIST as downloaded: IDX files, gzipped or not, in one folder. */
public record IdxFolder(Path folder) {
  private static final int LABELS = 0x801;
  private static final int IMAGES = 0x803;
  private static final int MAX_COUNT = 1_000_000;
  private static final int MAX_SIDE = 256;

  /** The {@code t10k} files. */
  public List<LabelledImage> test() {
    return read("t10k");
  }

  /** The {@code train} files, if they are there. */
  public Optional<List<LabelledImage>> training() {
    return find("train", "images").map(file -> read("train"));
  }

  private List<LabelledImage> read(String part) {
    Path labelFile = require(part, "labels");
    Path imageFile = require(part, "images");
    byte[] labels;
    try (DataInputStream in = open(labelFile, LABELS)) {
      labels = new byte[size(labelFile, in, MAX_COUNT)];
      in.readFully(labels);
    } catch (IOException e) {
      throw unreadable(labelFile, e);
    }
    try (DataInputStream in = open(imageFile, IMAGES)) {
      if (size(imageFile, in, MAX_COUNT) != labels.length) {
        throw new BadInputException(
            imageFile + " does not have one image for each label in " + labelFile);
      }
      int height = size(imageFile, in, MAX_SIDE);
      int width = size(imageFile, in, MAX_SIDE);
      List<LabelledImage> images = new ArrayList<>();
      for (byte label : labels) {
        byte[] levels = new byte[width * height];
        in.readFully(levels);
        images.add(
            new LabelledImage(
                Byte.toUnsignedInt(label), () -> Image.ofLevels(width, height, 1, levels)));
      }
      return images;
    } catch (IOException e) {
      throw unreadable(imageFile, e);
    }
  }

  private static DataInputStream open(Path file, int magic) throws IOException {
    InputStream bytes = new ByteArrayInputStream(Files.readAllBytes(file));
    boolean zipped = file.toString().toLowerCase(Locale.ROOT).endsWith(".gz");
    var in =
        new DataInputStream(zipped ? new BufferedInputStream(new GZIPInputStream(bytes)) : bytes);
    if (in.readInt() != magic) {
      throw new BadInputException(file + " is not the IDX file that its name says");
    }
    return in;
  }

  private static int size(Path file, DataInputStream in, int limit) throws IOException {
    int size = in.readInt();
    if (size < 1 || size > limit) {
      throw new BadInputException(
          "%s gives a size of %d, and the limit is 1 to %d".formatted(file, size, limit));
    }
    return size;
  }

  private Path require(String part, String kind) {
    return find(part, kind)
        .orElseThrow(
            () ->
                new BadInputException(
                    "%s has no %s-%s-idx*-ubyte file".formatted(folder, part, kind)));
  }

  /** Some unpackers put a dot before "idx". */
  private Optional<Path> find(String part, String kind) {
    String name = "(?i)" + part + "-" + kind + "[-.]idx[13]-ubyte(\\.gz)?";
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .filter(file -> file.getFileName().toString().matches(name) && Files.isRegularFile(file))
          .min(Comparator.naturalOrder());
    } catch (IOException e) {
      throw new BadInputException(folder + " is not a folder that can be read", e);
    }
  }

  private static BadInputException unreadable(Path file, IOException e) {
    String cause = e instanceof EOFException ? "it is cut short" : e.getMessage();
    return new BadInputException("cannot read " + file + ": " + cause, e);
  }
}
