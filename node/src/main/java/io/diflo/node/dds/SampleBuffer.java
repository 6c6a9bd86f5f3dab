package io.diflo.node.dds;

import com.sun.jna.Memory;
import com.sun.jna.Native;
import com.sun.jna.Pointer;
import java.util.ArrayList;
import java.util.List;

/** The native arrays that samples are taken into. For one thread at a time. */
final class SampleBuffer implements AutoCloseable {
  // Offsets into dds_sample_info_t.
  private static final int VALID_DATA = 12;
  private static final int SOURCE_TIMESTAMP = 16;
  private static final int PUBLICATION_HANDLE = 32;
  static final int INFO_BYTES = 64;

  /** Copies what it needs out of a sample, which is freed as soon as it returns. */
  interface Copier<T> {
    T copy(Pointer serdata, long writer, long publishedNanos);
  }

  private final int capacity;
  private final Memory serdatas;
  private final Memory infos;

  /** Room for all that a reader of this depth holds, and for its notice that a writer has left. */
  SampleBuffer(int depth) {
    capacity = Math.addExact(depth, 1);
    serdatas = new Memory((long) capacity * Native.POINTER_SIZE);
    infos = new Memory((long) capacity * INFO_BYTES);
  }

  /** Empties a reader, and returns a copy of each sample that has data. */
  <T> List<T> take(int reader, Copier<T> copier) {
    int count =
        Ddsc.check(
            Ddsc.dds_takecdr(reader, serdatas, capacity, infos, Ddsc.ANY_STATE), "take samples");
    if (count == 0) {
      return List.of();
    }
    Pointer[] taken = serdatas.getPointerArray(0, count);
    try {
      List<T> copies = new ArrayList<>(count);
      for (int i = 0; i < count; i++) {
        long info = (long) i * INFO_BYTES;
        if (infos.getByte(info + VALID_DATA) != 0) {
          long writer = infos.getLong(info + PUBLICATION_HANDLE);
          copies.add(copier.copy(taken[i], writer, infos.getLong(info + SOURCE_TIMESTAMP)));
        }
      }
      return copies;
    } finally {
      for (Pointer serdata : taken) {
        Ddsc.ddsi_serdata_unref(serdata);
      }
    }
  }

  @Override
  public void close() {
    serdatas.close();
    infos.close();
  }
}
