package io.diflo.paper.command;

import io.diflo.paper.image.PictureSet;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine.Option;

/** Where the two sets are that look like MNIST and are not. */
public final class PictureSetOptions {
  /** Of the package dataset-fashion-mnist. */
  private static final Path DEBIANS_FASHION = Path.of("/usr/share/datasets/fashion-mnist");

  @Option(
      names = "--fashion",
      paramLabel = "DIR",
      description =
          "Fashion-MNIST's IDX files. Default: Debian's dataset-fashion-mnist, if installed.")
  private Optional<Path> fashion;

  @Option(names = "--kmnist", paramLabel = "DIR", description = "KMNIST's IDX files.")
  private Optional<Path> kmnist;

  /** A new map of the sets that are at hand. */
  public Map<PictureSet, Path> folders() {
    Map<PictureSet, Path> folders = new EnumMap<>(PictureSet.class);
    fashion
        .or(() -> Optional.of(DEBIANS_FASHION).filter(Files::isDirectory))
        .ifPresent(folder -> folders.put(PictureSet.FASHION, folder));
    kmnist.ifPresent(folder -> folders.put(PictureSet.KMNIST, folder));
    return folders;
  }
}
