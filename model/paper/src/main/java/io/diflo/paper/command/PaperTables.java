package io.diflo.paper.command;

import io.diflo.console.Text;
import io.diflo.paper.experiment.Figure;
import io.diflo.paper.experiment.Quote;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Lays figures out as the paper does, a row for each method, with the paper's own in brackets. */
final class PaperTables {
  private PaperTables() {}

  /** One table for each task. */
  static String of(List<Figure> figures, List<Quote> quotes) {
    return figures.stream()
        .map(Figure::task)
        .distinct()
        .map(task -> table(task, figures, quotes))
        .collect(Collectors.joining("\n\n"));
  }

  private static String table(String task, List<Figure> figures, List<Quote> quotes) {
    record Cell(String method, String metric, String text) {}
    List<Cell> cells = new ArrayList<>();
    figures.stream()
        .filter(figure -> figure.task().equals(task))
        .forEach(figure -> cells.add(new Cell(figure.method(), figure.metric(), text(figure))));
    quotes.stream()
        .filter(quote -> quote.task().equals(task))
        .forEach(
            quote ->
                cells.add(new Cell(quote.method(), quote.metric(), "(" + quote.paper() + ")")));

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

  private static String text(Figure figure) {
    String format =
        switch (figure.metric()) {
          case "mse" -> "%.2e";
          case "batch" -> "%.0f";
          default -> "%.4f";
        };
    String value = String.format(Locale.ROOT, format, figure.value());
    return figure.bySeed().size() < 2
        ? value
        : value + String.format(Locale.ROOT, " ±%.1g", figure.deviation());
  }
}
