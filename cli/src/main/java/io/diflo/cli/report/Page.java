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
import java.util.List;
import java.util.Objects;

/**
 * The report: one HTML file with its data, scripts and styles inside. Users' text enters it as JSON
 * alone, and the scripts show it through text nodes alone.
 */
public final class Page {
  /** How every report begins. */
  public static final String OPENING = "<!doctype html>\n<!-- A diflo report. -->\n";

  private static final String UPLOT = "/META-INF/resources/webjars/uplot/1.6.30/";
  private static final List<String> SCRIPTS =
      List.of("text.js", "charts.js", "recording.js", "model.js", "page.js");

  /** What the scripts are given. */
  record Data(ModelCard model, List<RunSummary> runs) {}

  private final Model model;
  private final int recordings;
  private final List<RunSummary> runs = new ArrayList<>();

  /** The page's size is bounded, and shared equally between {@code recordings}. */
  public Page(Model model, int recordings) {
    this.model = model;
    this.recordings = recordings;
  }

  /** A collector for the assessments of {@code recording}, to be handed to {@link #add}. */
  public Timeline timeline(Recording recording) {
    return new Timeline(model.layout(), recording, 1.0 / recordings);
  }

  /** Adds a recording whose replay has ended. */
  public void add(Timeline timeline, Outcome outcome) {
    runs.add(RunSummary.of(model, timeline, outcome));
  }

  public void write(Writer out) throws IOException {
    String json =
        new ObjectMapper()
            .registerModule(new Jdk8Module())
            .writeValueAsString(new Data(ModelCard.of(model), runs));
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

  private static String resource(String name) throws IOException {
    try (InputStream in = Objects.requireNonNull(Page.class.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }
}
