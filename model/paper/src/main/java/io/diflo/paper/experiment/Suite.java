package io.diflo.paper.experiment;

import java.util.List;

/** One of the paper's three benchmarks. */
public interface Suite {
  /** Its tables, the main one first. */
  List<PaperTable> tables();

  /** Notes printed with the results: which data is a stand-in, and what was not measured. */
  List<String> caveats();
}
