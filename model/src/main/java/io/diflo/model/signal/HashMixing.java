package io.diflo.model.signal;

/** The step that the hashes of recorded data are made of. Stored models depend on its results. */
public final class HashMixing {
  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

  private HashMixing() {}

  /** {@code hash} after one more value, taken as a float so that a converted copy agrees. */
  public static long add(long hash, double value) {
    return mix(hash ^ Float.floatToIntBits((float) value));
  }

  static long mix(long bits) {
    long product = bits * GOLDEN_RATIO;
    return product ^ (product >>> Integer.SIZE);
  }
}
