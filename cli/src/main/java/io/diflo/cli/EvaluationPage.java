package io.diflo.cli;

import static java.util.stream.Collectors.joining;
import static org.apache.commons.text.StringEscapeUtils.escapeHtml4;

import io.diflo.cli.report.Page;
import io.diflo.console.Text;
import io.diflo.model.evaluation.InjectedFault;
import io.diflo.model.evaluation.Sensitivity;
import java.util.List;
import java.util.stream.Stream;

/** The sensitivity table as a heat map, in one HTML file without scripts. */
final class EvaluationPage {
  /** Sizes as shares of a channel's range, each with the words for those up to it. */
  private static final List<Band> BANDS =
      List.of(
          new Band(0.03, "up to 3%", "#d3ecdc"),
          new Band(0.1, "up to 10%", "#eaf3cf"),
          new Band(0.3, "up to 30%", "#fdf0bd"),
          new Band(1, "up to 100%", "#fbd3a2"),
          new Band(Double.MAX_VALUE, "more", "#f4a896"),
          new Band(Double.POSITIVE_INFINITY, "not caught", "#c9ced6"));

  private static final String TEMPLATE =
      """
      <html lang="en">
      <meta charset="utf-8">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <title>What model %1$s catches · diflo</title>
      <style>
      body { max-width: 1000px; margin: 0 auto; padding: 16px; color: #1c2430;
        font: 14px/1.45 system-ui, sans-serif; print-color-adjust: exact; }
      table { width: 100%%; border-spacing: 2px; }
      tbody th { font-weight: 400; text-align: left; overflow-wrap: anywhere; }
      thead th { width: 9%%; }
      thead th:first-child { width: 37%%; text-align: left; }
      tr { break-inside: avoid; }
      td { padding: 4px 0; text-align: center; white-space: nowrap; }
      td b, td small { display: block; }
      span { display: inline-block; margin-top: 2px; padding: 2px 8px; }
      @page { margin: 12mm; }
      </style>
      <h1>What model %1$s catches</h1>
      <p>%2$s</p>
      %3$s%4$s
      """;

  private static final String TABLE =
      """
      <p>The colour is its size as a share of the channel's range in training:<br>%s</p>
      <table>
      <thead><tr><th>Channel</th><th>range</th>%s</tr></thead>
      <tbody>
      %s</tbody>
      </table>
      """;

  private record Band(double most, String words, String color) {}

  private EvaluationPage() {}

  static String of(EvaluationText text) {
    return Page.OPENING
        + TEMPLATE.formatted(
            text.evaluation().model().id(),
            escapeHtml4(text.caption()),
            text.evaluation().sensitivity().isEmpty() ? "" : table(text),
            text.findings().stream()
                .map(line -> "<p>" + escapeHtml4(line) + "</p>")
                .collect(joining("\n")));
  }

  private static String table(EvaluationText text) {
    return TABLE.formatted(
        BANDS.stream().map(band -> colored("span", band, band.words)).collect(joining(" ")),
        Stream.of(InjectedFault.values()).map(f -> "<th>" + f.label() + "</th>").collect(joining()),
        text.evaluation().byChannel().values().stream().map(r -> row(r, text)).collect(joining()));
  }

  private static String row(List<Sensitivity> cells, EvaluationText text) {
    var row = new StringBuilder("<tr><th>" + escapeHtml4(cells.get(0).channel()) + "</th>");
    row.append("<td>" + Text.significant(cells.get(0).channelRange()) + "</td>");
    for (Sensitivity cell : cells) {
      Band band =
          BANDS.stream().filter(b -> cell.shareOfRange() <= b.most).findFirst().orElseThrow();
      String content =
          "<b>%s</b><small>%s</small>".formatted(EvaluationText.size(cell), text.aside(cell));
      row.append(colored("td", band, content));
    }
    return row.append("</tr>\n").toString();
  }

  private static String colored(String tag, Band band, String content) {
    return "<%s style=\"background: %s\">%s</%s>".formatted(tag, band.color, content, tag);
  }
}
