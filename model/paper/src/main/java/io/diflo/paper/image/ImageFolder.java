package io.diflo.paper.image;

import io.diflo.msgs.error.BadInputException;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import javax.imageio.ImageIO;

/** A folder of picture files. */
public record ImageFolder(Path folder) {
  private static final int MAX_IMAGES = 200_000;

  /** Every PNG, JPEG, BMP and GIF file in it or below, in grey, at {@code side} × {@code side}. */
  public List<float[]> readGrey(int side) {
    List<Path> files;
    try (Stream<Path> all = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
      files =
          all.filter(
                  file ->
                      String.valueOf(file.getFileName())
                          .matches("(?i)[^.].*\\.(png|jpe?g|bmp|gif)"))
              .limit(MAX_IMAGES + 1)
              .sorted()
              .toList();
    } catch (IOException | UncheckedIOException e) {
      throw new BadInputException(folder + " is not a folder that can be read", e);
    }
    if (files.isEmpty() || files.size() > MAX_IMAGES) {
      throw new BadInputException(
          "%s must hold 1 to %d PNG, JPEG, BMP or GIF files".formatted(folder, MAX_IMAGES));
    }
    return files.stream().map(file -> read(file).toGrey().resized(side).values()).toList();
  }

  /** Writes 000000.png and on, in place of all such files, which would skew a later FID. */
  public void write(List<Image> images) {
    try {
      Files.createDirectories(folder);
      try (Stream<Path> files = Files.list(folder)) {
        for (Path file : files.toList()) {
          if (file.getFileName().toString().matches("\\d{6}\\.png")) {
            Files.delete(file);
          }
        }
      }
      for (int i = 0; i < images.size(); i++) {
        Files.write(folder.resolve(String.format(Locale.ROOT, "%06d.png", i)), images.get(i).png());
      }
    } catch (IOException e) {
      throw new BadInputException("cannot write to " + folder + ": " + e, e);
    }
  }

  private static Image read(Path file) {
    try {
      BufferedImage picture = ImageIO.read(file.toFile());
      if (picture == null) {
        throw new BadInputException(file + " is not the picture that its name says");
      }
      return Image.of(picture);
    } catch (IOException e) {
      throw new BadInputException("cannot read " + file + ": " + e.getMessage(), e);
    }
  }
}
