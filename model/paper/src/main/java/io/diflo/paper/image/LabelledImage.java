package io.diflo.paper.image;

import java.util.function.Supplier;

/** An image with its class. It is decoded on demand, to save memory. */
public record LabelledImage(int label, Supplier<Image> image) {
  /** Its values at {@code side} × {@code side}. */
  public float[] at(int side) {
    return image.get().resized(side).values();
  }
}
