package io.diflo.cli.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.datatype.jdk8.Jdk8Module;
import io.diflo.model.folder.Model;
import io.diflo.msgs.recording.Recording;
import io.diflo.node.replay.Outcome;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The report: one HTML file with its data, scripts and styles inside. Users' text enters it as JSON
 * alone, and the scripts show it through text nodes alone.
 */
public final class Page {
  /** How every report begins. */
  public static final String OPENING = "<!doctype html>\n<!-- A diflo report. -->\n";

  private static final String UPLOT = "/META-INF/resources/webjars/uplot/1.6.30/";
  private static final List<String> SCRIPTS =
      List.of(
          "text.js",
          "charts.js",
          "gestures.js",
          "places.js",
          "stops.js",
          "channel.js",
          "comparison.js",
          "plan.js",
          "paths.js",
          "recording.js",
          "recordings.js",
          "highlights.js",
          "verdict.js",
          "model.js",
          "page.js");

  /**
   * What the scripts are given.
   *
   * @param worstFirst the indices of {@code runs}
   */
  record Data(
      ModelCard model,
      List<RunSummary> runs,
      List<Integer> worstFirst,
      List<String> failures,
      Optional<String> headline,
      List<HighlightList> highlights) {}

  /** A run that is charted in full, unless a worse one takes its place. */
  private record FullRun(int index, boolean highlighted, RunSummary run, Timeline timeline) {
    static final Comparator<FullRun> FIRST_TO_GO =
        Comparator.comparing(FullRun::highlighted)
            .thenComparing(FullRun::run, RunSummary.WORST_FIRST.reversed())
            .thenComparingInt(full -> -full.index);
  }

  private final Model model;
  private final PageBudget budget;
  private final List<RunSummary> runs = new ArrayList<>();
  private final Queue<FullRun> fullRuns = new PriorityQueue<>(FullRun.FIRST_TO_GO);
  private final List<String> failures = new ArrayList<>();
  private final List<HighlightList> highlights = new ArrayList<>();
  private Optional<String> headline = Optional.empty();

  /** The page's size is bounded, and shared between {@code recordings}. */
  public Page(Model model, int recordings) {
    this.model = model;
    budget = PageBudget.of(model.layout(), recordings);
  }

  /** Puts {@code text} at the top, and the verdict on the recordings below it. */
  public void headline(String text) {
    headline = Optional.of(text);
  }

  /**
   * Lists {@code moments} under a heading of their own, unless there are none. The page opens on
   * the first moment that lies in one of its recordings. Call this before {@link #timeline}, which
   * can then keep every window around them.
   */
  public void highlight(String heading, List<Highlight> moments) {
    if (!moments.isEmpty()) {
      highlights.add(HighlightList.of(heading, moments));
    }
  }

  /** A collector for the assessments of {@code recording}, to be handed to {@link #add}. */
  public Timeline timeline(Recording recording) {
    List<Highlight> own = moments().filter(moment -> moment.isIn(recording.name())).toList();
    return new Timeline(model.layout(), recording, budget, own);
  }

  /** Adds a recording whose replay has ended. The highlighted and the worst are charted in full. */
  public void add(Timeline timeline, Outcome outcome) {
    timeline.finish();
    RunSummary run = RunSummary.of(model, timeline, outcome);
    boolean highlighted = moments().anyMatch(moment -> HighlightList.shows(run, moment));
    fullRuns.add(new FullRun(runs.size(), highlighted, run, timeline));
    runs.add(run);
    if (fullRuns.size() > budget.fullRuns()) {
      FullRun least = fullRuns.remove();
      runs.set(least.index, least.run.withoutComparisons());
    }
  }

  /** Adds a recording that could not be replayed. {@code error} names it, and says why. */
  public void addFailure(String error) {
    failures.add(error);
  }

  /**
   * Call this while the replays' forecaster is open. The bands are solved for here, when it is
   * known which horizons are on the page.
   */
  public void write(Writer out) throws IOException {
    String json = new ObjectMapper().registerModule(new Jdk8Module()).writeValueAsString(data());
    out.write(OPENING);
    out.write(resource("head.html"));
    out.write("<style>\n" + resource(UPLOT + "dist/uPlot.min.css") + "\n");
    out.write(resource("page.css") + "</style>\n");
    out.write(resource("body.html"));
    // Without a "<", no name can end the element or open a comment.
    out.write("<script type=\"application/json\" id=\"data\">");
    out.write(json.replace("<", "\\u003c"));
    out.write("</script>\n<script>\n/* uPlot\n\n" + resource(UPLOT + "LICENSE") + "\n*/\n");
    out.write(resource(UPLOT + "dist/uPlot.iife.min.js"));
    out.write("</script>\n<script>\n\"use strict\";\n");
    for (String script : SCRIPTS) {
      out.write(resource(script));
    }
    out.write("</script>\n");
  }

  private Data data() {
    List<RunSummary> charted = new ArrayList<>(runs);
    for (FullRun full : fullRuns) {
      charted.set(full.index, full.run.with(Traces.of(model.layout(), full.timeline)));
    }
    return new Data(
        ModelCard.of(model),
        charted,
        IntStream.range(0, runs.size())
            .boxed()
            .sorted(Comparator.comparing(runs::get, RunSummary.WORST_FIRST))
            .toList(),
        failures,
        headline,
        highlights.stream().map(list -> list.linkedTo(runs)).toList());
  }

  private Stream<Highlight> moments() {
    return highlights.stream().flatMap(list -> list.moments().stream());
  }

  private static String resource(String name) throws IOException {
    try (InputStream in = Objects.requireNonNull(Page.class.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }
}
