package io.diflo.model.signal;

import java.util.AbstractList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntFunction;

/** Lists that are read through to others, where a copy of hours of samples would not fit. */
public final class Views {
  private Views() {}

  /** The elements of {@code parts}, none of which is empty, one after the other. */
  public static <T> List<T> joined(List<? extends List<T>> parts) {
    int[] starts = new int[parts.size() + 1];
    for (int i = 0; i < parts.size(); i++) {
      starts[i + 1] = starts[i] + parts.get(i).size();
    }
    return of(
        starts[parts.size()],
        index -> {
          int found = Arrays.binarySearch(starts, index);
          int part = found >= 0 ? found : -found - 2;
          return parts.get(part).get(index - starts[part]);
        });
  }

  /** {@code function} of each element, computed whenever it is read. */
  public static <T, R> List<R> mapped(List<T> list, Function<T, R> function) {
    return of(list.size(), index -> function.apply(list.get(index)));
  }

  private static <T> List<T> of(int size, IntFunction<T> element) {
    return new AbstractList<>() {
      @Override
      public int size() {
        return size;
      }

      @Override
      public T get(int index) {
        return element.apply(Objects.checkIndex(index, size));
      }
    };
  }
}
