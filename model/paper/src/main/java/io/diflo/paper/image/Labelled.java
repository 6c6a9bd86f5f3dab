package io.diflo.paper.image;

import java.util.function.Supplier;

/** A picture of a digit, or of another class. It is decoded on demand, as there are so many. */
public record Labelled(int label, Supplier<Image> image) {
  /** Its values at {@code side} × {@code side}. */
  public float[] at(int side) {
    return image.get().resized(side).values();
  }
}
