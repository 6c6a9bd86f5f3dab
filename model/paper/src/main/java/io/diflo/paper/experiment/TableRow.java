package io.diflo.paper.experiment;

import java.util.List;
import java.util.function.LongFunction;

/**
 * One line of a table.
 *
 * @param measure trains and measures under a seed
 */
public record TableRow(String task, String method, LongFunction<List<Measurement>> measure) {}
