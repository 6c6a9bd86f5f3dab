package io.diflo.node.dds;

import com.sun.jna.Callback;
import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Pointer;
import com.sun.jna.ptr.IntByReference;
import com.sun.jna.ptr.LongByReference;
import com.sun.jna.ptr.PointerByReference;
import io.diflo.msgs.error.BadInputException;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The functions of libddsc 0.10 that this package calls, under their C names. An entity is a
 * positive handle, a failure is a negative code, and a duration is in nanoseconds.
 */
final class Ddsc {
  static final int RETCODE_TIMEOUT = -10;

  /** The state mask that selects every sample. */
  static final int ANY_STATE = 0;

  /** Fails at once on a missing symbol, and keeps Cyclone's OpenSSL apart from TensorFlow's. */
  private static final int RTLD_NOW_AND_LOCAL = 2;

  private static @Nullable NativeLibrary library;

  private Ddsc() {}

  /** Binds the functions below, the first time it is called. */
  static synchronized NativeLibrary load() {
    if (library == null) {
      String ldLibraryPath = System.getenv().getOrDefault("LD_LIBRARY_PATH", "");
      library =
          bind(LibraryFile.find(LibraryFile.folders(ldLibraryPath, System.getProperty("os.arch"))));
      CycloneLog.install();
    }
    return library;
  }

  private static NativeLibrary bind(Path file) {
    try {
      NativeLibrary opened =
          NativeLibrary.getInstance(
              file.toString(), Map.of(Library.OPTION_OPEN_FLAGS, RTLD_NOW_AND_LOCAL));
      Native.register(Ddsc.class, opened);
      return opened;
    } catch (UnsatisfiedLinkError e) {
      // JNA puts a heading first, the linker's reason second, and then every other place it tried.
      String reason =
          String.valueOf(e.getMessage()).lines().limit(2).reduce("", (first, second) -> second);
      throw new BadInputException(
          "cannot load " + file + " (" + reason + "): " + LibraryFile.ADVICE, e);
    }
  }

  /** Passes on a handle or a count, and throws on a failure. */
  static int check(int result, String action) {
    if (result < 0) {
      throw new IllegalStateException("DDS cannot " + action + ": " + dds_strretcode(result));
    }
    return result;
  }

  static native String dds_strretcode(int code);

  static native void dds_set_log_sink(Callback sink, @Nullable Pointer argument);

  static native int dds_create_domain(int id, String configuration);

  static native int dds_create_participant(int domainId, Pointer qos, @Nullable Pointer listener);

  static native int dds_create_topic(
      int participant,
      Pointer descriptor,
      String name,
      @Nullable Pointer qos,
      @Nullable Pointer listener);

  static native int dds_create_writer(
      int participant, int topic, Pointer qos, @Nullable Pointer listener);

  static native int dds_create_reader(
      int participant, int topic, @Nullable Pointer qos, @Nullable Pointer listener);

  /** Deletes an entity and all that it owns. */
  static native int dds_delete(int entity);

  static native int dds_get_guid(int entity, byte[] into);

  static native int dds_write(int writer, Pointer sample);

  /** Takes over the caller's reference to the serdata, even when it fails. */
  static native int dds_writecdr(int writer, Pointer serdata);

  static native int dds_wait_for_acks(int writer, long timeout);

  static native int dds_get_matched_subscriptions(
      int writer, @Nullable Pointer handles, long capacity);

  static native int dds_get_matched_publications(
      int reader, @Nullable Pointer handles, long capacity);

  static native int dds_get_requested_incompatible_qos_status(int reader, int[] into);

  static native int dds_take_mask(
      int reader,
      PointerByReference samples,
      Pointer infos,
      long size,
      int capacity,
      int stateMask);

  static native int dds_return_loan(int reader, PointerByReference samples, int count);

  /** Gives the caller one reference to each serdata. */
  static native int dds_takecdr(
      int reader, Pointer serdatas, int capacity, Pointer infos, int stateMask);

  static native int dds_create_readcondition(int reader, int stateMask);

  static native int dds_create_waitset(int participant);

  static native int dds_waitset_attach(int waitset, int entity, long tag);

  static native int dds_waitset_wait(
      int waitset, @Nullable Pointer tags, long capacity, long timeout);

  static native Pointer dds_create_qos();

  static native void dds_delete_qos(Pointer qos);

  static native void dds_qset_reliability(Pointer qos, int kind, long maxBlockingTime);

  static native void dds_qset_history(Pointer qos, int kind, int depth);

  static native void dds_qset_durability(Pointer qos, int kind);

  static native void dds_qset_durability_service(
      Pointer qos,
      long cleanupDelay,
      int historyKind,
      int historyDepth,
      int maxSamples,
      int maxInstances,
      int maxSamplesPerInstance);

  static native void dds_qset_writer_data_lifecycle(Pointer qos, boolean autodispose);

  static native void dds_qset_data_representation(Pointer qos, int count, short[] ids);

  static native void dds_qset_userdata(Pointer qos, byte[] value, long size);

  /** Leaves {@code kind} alone if the policy is not set. */
  static native void dds_qget_reliability(
      Pointer qos, IntByReference kind, @Nullable Pointer maxBlockingTime);

  /** Leaves {@code kind} alone if the policy is not set. */
  static native void dds_qget_durability(Pointer qos, IntByReference kind);

  /** Gives a copy that ends in a zero byte, for {@link #dds_free}, or null if there is no data. */
  static native void dds_qget_userdata(Pointer qos, PointerByReference value, LongByReference size);

  static native void dds_free(Pointer memory);

  /** Copies the bytes, checks them against the type, and returns null if they do not fit it. */
  static native @Nullable Pointer ddsi_serdata_from_ser_iov(
      Pointer sertype, int kind, long iovecCount, Pointer iovecs, long size);

  static native int ddsi_serdata_size(Pointer serdata);

  static native void ddsi_serdata_to_ser(Pointer serdata, long offset, long size, byte[] into);

  static native void ddsi_serdata_unref(Pointer serdata);
}
