package io.diflo.paper.image;

import io.diflo.paper.experiment.TestSet;
import java.nio.file.Path;
import java.util.Locale;

/** The sets in MNIST's format, which the paper uses as off-manifold conditions. */
public enum ImageSet {
  MNIST("MNIST"),
  FASHION("Fashion-MNIST"),
  KMNIST("KMNIST");

  private final String title;

  ImageSet(String title) {
    this.title = title;
  }

  /** The first {@code count} of its test images in {@code folder}. */
  public TestSet.Invalid asInvalid(Path folder, int side, int count) {
    var images = new IdxFolder(folder).test().stream().limit(count).map(one -> one.at(side));
    return new TestSet.Invalid("_" + name().toLowerCase(Locale.ROOT), images.toList());
  }

  /** The caveat for a benchmark that runs without it. */
  public String missingCaveat() {
    return "Not measured: " + title + ", whose folder was not given.";
  }
}
