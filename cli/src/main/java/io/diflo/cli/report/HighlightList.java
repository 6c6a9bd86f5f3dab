package io.diflo.cli.report;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Highlights under their heading, each with the run that shows it. */
record HighlightList(String heading, List<Entry> entries) {
  /** A moment may fall into the warm-up, just before a run's first risk. */
  private static final double REACH_SECONDS = 1;

  /** {@code run} is an index into the page's runs, and empty if none of them holds the moment. */
  record Entry(Highlight moment, Optional<Integer> run) {}

  static HighlightList of(String heading, List<Highlight> moments) {
    return new HighlightList(
        heading, moments.stream().map(moment -> new Entry(moment, Optional.empty())).toList());
  }

  HighlightList linkedTo(List<RunSummary> runs) {
    return new HighlightList(
        heading, moments().stream().map(moment -> new Entry(moment, find(moment, runs))).toList());
  }

  List<Highlight> moments() {
    return entries.stream().map(Entry::moment).toList();
  }

  static boolean shows(RunSummary run, Highlight moment) {
    return moment.isIn(run.name()) && secondsApart(run, moment) <= REACH_SECONDS;
  }

  /** Several ranges of one recording may be on the page. */
  private static Optional<Integer> find(Highlight moment, List<RunSummary> runs) {
    return IntStream.range(0, runs.size())
        .boxed()
        .filter(i -> shows(runs.get(i), moment))
        .min(Comparator.comparingDouble(i -> secondsApart(runs.get(i), moment)));
  }

  private static double secondsApart(RunSummary run, Highlight moment) {
    return moment.secondsOutside(run.armed(), run.end());
  }
}
