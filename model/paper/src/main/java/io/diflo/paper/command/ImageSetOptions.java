package io.diflo.paper.command;

import io.diflo.paper.image.ImageSet;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine.Option;

/** The folders of Fashion-MNIST and KMNIST, which serve as off-manifold conditions. */
public final class ImageSetOptions {
  /** Where Debian's dataset-fashion-mnist installs it. */
  private static final Path DEBIANS_FASHION = Path.of("/usr/share/datasets/fashion-mnist");

  @Option(
      names = "--fashion",
      paramLabel = "DIR",
      description =
          "Fashion-MNIST's IDX files. Default: Debian's dataset-fashion-mnist, if installed.")
  private Optional<Path> fashion;

  @Option(names = "--kmnist", paramLabel = "DIR", description = "KMNIST's IDX files.")
  private Optional<Path> kmnist;

  /** A new map of the sets that are available. */
  public Map<ImageSet, Path> folders() {
    Map<ImageSet, Path> folders = new EnumMap<>(ImageSet.class);
    fashion
        .or(() -> Optional.of(DEBIANS_FASHION).filter(Files::isDirectory))
        .ifPresent(folder -> folders.put(ImageSet.FASHION, folder));
    kmnist.ifPresent(folder -> folders.put(ImageSet.KMNIST, folder));
    return folders;
  }
}
