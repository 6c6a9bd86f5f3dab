package io.diflo.paper.experiment;

import java.util.List;
import java.util.function.Predicate;

/**
 * A table of the paper, yet to be measured.
 *
 * @param name its number in the paper, or a word for one that the paper has only in prose
 * @param seeds over how many seeds the paper averages it
 */
public record PaperTable(String name, String title, int seeds, List<TableRow> rows) {
  public PaperTable only(Predicate<TableRow> wanted) {
    return new PaperTable(name, title, seeds, rows.stream().filter(wanted).toList());
  }
}
