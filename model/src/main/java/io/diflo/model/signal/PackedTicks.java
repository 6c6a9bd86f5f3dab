package io.diflo.model.signal;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.RandomAccess;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * An immutable list of ticks that keeps only their numbers, and makes each object when it is asked
 * for. A part of it, or a filtered copy, shares those numbers.
 */
final class PackedTicks extends AbstractList<Tick> implements RandomAccess {
  private static final int PAGE_TICKS = 256;

  /**
   * @param nanos each tick's stamp and receive time
   * @param changes the roots of the change powers, as floats: the model reads only their logarithm,
   *     as a float, and hours of data take a quarter less
   * @param overrides the ticks that those do not describe, such as gaps; null if there are none
   */
  @SuppressWarnings("ArrayRecordComponent")
  private record Page(
      long[] nanos, double[] values, float[] changes, @Nullable Tick @Nullable [] overrides) {
    @Nullable Tick override(int row) {
      return overrides == null ? null : overrides[row];
    }

    Page with(int row, Tick tick) {
      var changed = overrides == null ? new Tick[PAGE_TICKS] : overrides.clone();
      changed[row] = tick;
      return new Page(nanos, values, changes, changed);
    }
  }

  private final Page[] pages;
  private final int channels;
  private final int offset;
  private final int size;

  private PackedTicks(Page[] pages, int channels, int offset, int size) {
    this.pages = pages;
    this.channels = channels;
    this.offset = offset;
    this.size = size;
  }

  static PackedTicks copyOf(List<? extends Tick> ticks) {
    if (ticks instanceof PackedTicks packed) {
      return packed;
    }
    var builder = new Builder();
    ticks.forEach(builder::add);
    return builder.build();
  }

  /** What one tick of so many channels takes. */
  static long bytesPerTick(int channels) {
    return 2L * Long.BYTES + (long) channels * (Double.BYTES + Float.BYTES);
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public Tick get(int index) {
    Page page = pageOf(index);
    int row = rowOf(index);
    Tick override = page.override(row);
    if (override != null) {
      return override;
    }
    double[] powers = new double[channels];
    for (int c = 0; c < channels; c++) {
      powers[c] = powerOf(page.changes[channels * row + c]);
    }
    return new Tick.Sample(
        new Moment(page.nanos[2 * row], page.nanos[2 * row + 1]),
        Arrays.copyOfRange(page.values, channels * row, channels * (row + 1)),
        powers,
        Optional.empty());
  }

  @Override
  public PackedTicks subList(int from, int to) {
    Objects.checkFromToIndex(from, to, size);
    return new PackedTicks(pages, channels, offset + from, to - from);
  }

  int channels() {
    return channels;
  }

  /** The index of the first tick from {@code from} on that is no sample, or else the size. */
  int nextFault(int from) {
    int index = from;
    while (index < size && !(pageOf(index).override(rowOf(index)) instanceof Tick.InputFault)) {
      index += pageOf(index).overrides == null ? PAGE_TICKS - rowOf(index) : 1;
    }
    return Math.min(index, size);
  }

  /** Of the sample at {@code index}. */
  double value(int index, int channel) {
    Page page = pageOf(index);
    int row = rowOf(index);
    return page.override(row) instanceof Tick.Sample sample
        ? sample.values()[channel]
        : page.values[channels * row + channel];
  }

  /** Of the sample at {@code index}; NaN if the channel had no message. */
  double changePower(int index, int channel) {
    Page page = pageOf(index);
    int row = rowOf(index);
    return page.override(row) instanceof Tick.Sample sample
        ? sample.changePowers()[channel]
        : powerOf(page.changes[channels * row + channel]);
  }

  /** Each tick passed through {@code filter} in turn. Only those that it changes take memory. */
  PackedTicks map(UnaryOperator<Tick> filter) {
    Page[] mapped = pages.clone();
    for (int index = 0; index < size; index++) {
      Tick tick = get(index);
      Tick filtered = filter.apply(tick);
      if (!filtered.equals(tick)) {
        int page = (offset + index) / PAGE_TICKS;
        mapped[page] = mapped[page].with(rowOf(index), filtered);
      }
    }
    return new PackedTicks(mapped, channels, offset, size);
  }

  /** A change never rounds to zero, which would be a frozen value, or to infinity. */
  private static float changeOf(double power) {
    float change = (float) Math.sqrt(power);
    return power > 0 ? Math.max(Float.MIN_VALUE, Math.min(Float.MAX_VALUE, change)) : change;
  }

  private static double powerOf(float change) {
    return (double) change * change;
  }

  private Page pageOf(int index) {
    return pages[(offset + Objects.checkIndex(index, size)) / PAGE_TICKS];
  }

  private int rowOf(int index) {
    return (offset + index) % PAGE_TICKS;
  }

  /** Packs ticks as they come, a page at a time. */
  static final class Builder {
    private final List<Page> pages = new ArrayList<>();
    private final List<Tick> open = new ArrayList<>();
    private int channels;
    private int size;

    void add(Tick tick) {
      if (open.size() == PAGE_TICKS) {
        closePage();
      }
      if (tick instanceof Tick.Sample sample) {
        channels = sample.values().length;
      }
      open.add(tick);
      size++;
    }

    boolean endsInGap() {
      return size > 0 && open.get(open.size() - 1) instanceof Tick.Gap;
    }

    /** Takes back the tick that was just added. */
    void removeLast() {
      open.remove(open.size() - 1);
      size--;
    }

    PackedTicks build() {
      closePage();
      return new PackedTicks(pages.toArray(Page[]::new), channels, 0, size);
    }

    private void closePage() {
      int cells = channels * open.size();
      var page = new Page(new long[2 * open.size()], new double[cells], new float[cells], null);
      for (int row = 0; row < open.size(); row++) {
        if (open.get(row) instanceof Tick.Sample sample && sample.imputation().isEmpty()) {
          page.nanos[2 * row] = sample.at().stampNanos();
          page.nanos[2 * row + 1] = sample.at().receivedNanos();
          for (int c = 0; c < channels; c++) {
            page.values[channels * row + c] = sample.values()[c];
            page.changes[channels * row + c] = changeOf(sample.changePowers()[c]);
          }
        } else {
          page = page.with(row, open.get(row));
        }
      }
      pages.add(page);
      open.clear();
    }
  }
}
