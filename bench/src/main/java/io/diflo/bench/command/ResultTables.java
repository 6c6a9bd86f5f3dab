package io.diflo.bench.command;

import io.diflo.bench.Result;
import io.diflo.console.Text;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Lays results out as one table for each task: a row for each metric, a column for each method. */
final class ResultTables {
  private static final MathContext DIGITS = new MathContext(3);

  private ResultTables() {}

  static String of(List<Result> results) {
    return distinct(results, Result::task).stream()
        .map(task -> table(task, results.stream().filter(r -> r.task().equals(task)).toList()))
        .collect(Collectors.joining("\n\n"));
  }

  private static String table(String task, List<Result> results) {
    List<String> methods = distinct(results, Result::method);
    List<List<String>> rows = new ArrayList<>();
    rows.add(Stream.concat(Stream.of(task), methods.stream()).toList());
    for (String metric : distinct(results, Result::metric)) {
      Stream<String> cells = methods.stream().map(method -> cell(results, method, metric));
      rows.add(Stream.concat(Stream.of(metric), cells).toList());
    }
    return Text.table(1, rows);
  }

  private static String cell(List<Result> results, String method, String metric) {
    return results.stream()
        .filter(result -> result.method().equals(method) && result.metric().equals(metric))
        .map(result -> number(result.value()))
        .findFirst()
        .orElse("-");
  }

  /** Counts in full, and anything else to three digits. */
  private static String number(double value) {
    if (!Double.isFinite(value)) {
      return Double.toString(value);
    }
    BigDecimal exact = BigDecimal.valueOf(value);
    return (value == Math.rint(value) ? exact : exact.round(DIGITS))
        .stripTrailingZeros()
        .toPlainString();
  }

  private static List<String> distinct(List<Result> results, Function<Result, String> part) {
    return results.stream().map(part).distinct().toList();
  }
}
