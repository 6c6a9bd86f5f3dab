package io.diflo.msgs.recording;

import static java.util.stream.Collectors.toSet;

import io.diflo.msgs.recording.storage.Cursor;
import io.diflo.msgs.recording.storage.DataFile;
import io.diflo.msgs.recording.storage.Declaration;
import io.diflo.msgs.recording.storage.Entry;
import io.diflo.msgs.recording.storage.Selection;
import io.diflo.msgs.recording.storage.TimeMerge;
import io.diflo.msgs.recording.storage.TimeSpan;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.function.Predicate;

/** The files of one recording, read as one in order of receive time. */
record MergedFiles(List<DataFile> files) {
  MergedFiles {
    files = List.copyOf(files);
  }

  TimeSpan span() {
    return files.stream().map(DataFile::span).reduce(TimeSpan.NONE, TimeSpan::union);
  }

  List<Declaration> declarations() {
    return files.stream().flatMap(file -> file.declarations().stream()).distinct().toList();
  }

  /** Every topic's messages in {@code span}, for their topics and times alone. */
  Selection times(TimeSpan span) {
    return new Selection(
        declarations().stream().map(Declaration::topic).collect(toSet()), span, true);
  }

  /** Hands entries to {@code sink} for as long as it returns true. */
  void read(Selection selection, Predicate<Entry> sink) {
    try (Cursor entries = open(selection)) {
      Entry entry = entries.next();
      while (entry != null && sink.test(entry)) {
        entry = entries.next();
      }
    }
  }

  Optional<Entry> first(Selection selection) {
    try (Cursor entries = open(selection)) {
      return Optional.ofNullable(entries.next());
    }
  }

  /** From the first message in {@code span} to the last. Only its two ends are read. */
  TimeSpan extentIn(TimeSpan span) {
    TimeSpan whole = span();
    if (span.contains(whole.firstNanos()) && span.contains(whole.lastNanos())) {
      return whole;
    }
    return first(times(span))
        .map(
            first ->
                new TimeSpan(
                    first.receivedNanos(), lastIn(first.receivedNanos(), span.lastNanos())))
        .orElse(TimeSpan.NONE);
  }

  /** Looks back from {@code endNanos}, farther each time. {@code firstNanos} has a message. */
  private long lastIn(long firstNanos, long endNanos) {
    var times = new LongSummaryStatistics();
    long from = Long.MAX_VALUE;
    for (double backNanos = 1e9; times.getCount() == 0 && from > firstNanos; backNanos *= 16) {
      from = Math.max(firstNanos, (long) ((double) endNanos - backNanos));
      read(
          times(new TimeSpan(from, endNanos)),
          entry -> {
            times.accept(entry.receivedNanos());
            return true;
          });
    }
    return Math.max(firstNanos, times.getMax());
  }

  private Cursor open(Selection selection) {
    return new TimeMerge(
        files.stream()
            .filter(file -> file.span().overlaps(selection.span()))
            .map(file -> new TimeMerge.Run(file.span().firstNanos(), () -> file.read(selection)))
            .toList());
  }
}
