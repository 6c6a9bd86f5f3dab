package io.diflo.model.pipeline;

import io.diflo.model.signal.Series;
import java.util.List;
import org.tensorflow.proto.GraphDef;

/** Normal runs, and the graph of a model that was not trained on them. */
public record HeldOut(List<Series> runs, GraphDef graph) {}
