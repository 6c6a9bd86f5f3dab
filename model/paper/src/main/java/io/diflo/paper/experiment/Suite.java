package io.diflo.paper.experiment;

import java.util.List;

/** One of the paper's three experiments. */
public interface Suite {
  /** Its tables, the main one first. */
  List<Table> tables();

  /** What a reader of its figures has to know: the data that stood in, and what was left out. */
  List<String> caveats();
}
