package io.diflo.cli;

import io.diflo.cli.report.Page;
import io.diflo.cli.report.Timeline;
import io.diflo.model.flow.Forecaster;
import io.diflo.model.folder.Model;
import io.diflo.model.parallel.OrderedJobs;
import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.recording.Recording;
import io.diflo.node.replay.Outcome;
import io.diflo.node.replay.Replay;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/** The HTML report on its way to disk. It replaces only an earlier report. */
final class ReportFile implements AutoCloseable {
  private record Replayed(Timeline timeline, Outcome outcome) {}

  private final Path path;
  private final Page page;
  private final OutputFile file;

  ReportFile(Path path, Model model, int recordings) {
    this.path = path;
    page = new Page(model, recordings);
    file = new OutputFile(path, Page.OPENING);
  }

  /** Replays {@code recordings} through {@code field} on every core, and reports. */
  static void write(Path path, Model model, Forecaster field, List<Recording> recordings) {
    write(path, model, field, recordings, page -> {});
  }

  /** The same, after {@code annotate} has given the page its headline and highlights. */
  static void write(
      Path path,
      Model model,
      Forecaster field,
      List<Recording> recordings,
      Consumer<Page> annotate) {
    try (ReportFile report = new ReportFile(path, model, recordings.size())) {
      annotate.accept(report.page);
      OrderedJobs.onEveryCore()
          .run(
              recordings,
              recording -> {
                Timeline timeline = report.page.timeline(recording);
                return new Replayed(timeline, Replay.run(model, field, recording, timeline::add));
              },
              replayed -> report.page.add(replayed.timeline, replayed.outcome));
      report.commit();
    }
  }

  Page page() {
    return page;
  }

  /** Solves for the bands, so the forecaster must still be open. */
  void commit() {
    try {
      page.write(file.writer());
    } catch (IOException e) {
      throw new BadInputException("cannot write " + path + ": " + e, e);
    }
    file.commit();
  }

  @Override
  public void close() {
    file.close();
  }
}
