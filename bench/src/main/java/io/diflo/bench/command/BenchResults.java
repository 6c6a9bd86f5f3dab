package io.diflo.bench.command;

import io.diflo.bench.Result;
import java.util.List;

/** The JSON output of {@code bench robots} and {@code bench speed}. */
record BenchResults(String machine, List<Result> results) {}
