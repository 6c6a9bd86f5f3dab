package io.diflo.paper.command;

import io.diflo.console.Text;
import io.diflo.paper.experiment.MeasuredResult;
import io.diflo.paper.experiment.PublishedResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Lays figures out as the paper does, a row for each method, with the paper's own in brackets. */
final class ComparisonTables {
  private ComparisonTables() {}

  /** One table for each task. */
  static String of(List<MeasuredResult> measured, List<PublishedResult> publishedResults) {
    return measured.stream()
        .map(MeasuredResult::task)
        .distinct()
        .map(task -> table(task, measured, publishedResults))
        .collect(Collectors.joining("\n\n"));
  }

  private static String table(
      String task, List<MeasuredResult> measured, List<PublishedResult> publishedResults) {
    record Cell(String method, String metric, String text) {}
    List<Cell> cells = new ArrayList<>();
    measured.stream()
        .filter(result -> result.task().equals(task))
        .forEach(result -> cells.add(new Cell(result.method(), result.metric(), text(result))));
    publishedResults.stream()
        .filter(published -> published.task().equals(task))
        .forEach(
            published ->
                cells.add(
                    new Cell(
                        published.method(), published.metric(), "(" + published.paper() + ")")));

    List<String> metrics = cells.stream().map(Cell::metric).distinct().toList();
    List<List<String>> rows = new ArrayList<>();
    rows.add(Stream.concat(Stream.of(task), metrics.stream()).toList());
    for (String method : cells.stream().map(Cell::method).distinct().toList()) {
      List<String> row = new ArrayList<>(List.of(method));
      for (String metric : metrics) {
        String text =
            cells.stream()
                .filter(cell -> cell.method().equals(method) && cell.metric().equals(metric))
                .map(Cell::text)
                .collect(Collectors.joining(" "));
        row.add(text.isEmpty() || text.startsWith("(") ? ("- " + text).strip() : text);
      }
      rows.add(row);
    }
    return Text.table(metrics.size() + 1, rows);
  }

  private static String text(MeasuredResult result) {
    String format =
        switch (result.metric()) {
          case "mse" -> "%.2e";
          case "batch" -> "%.0f";
          default -> "%.4f";
        };
    String value = String.format(Locale.ROOT, format, result.value());
    return result.bySeed().size() < 2
        ? value
        : value + String.format(Locale.ROOT, " ±%.1g", result.deviation());
  }
}
