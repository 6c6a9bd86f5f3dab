package io.diflo.model.pipeline;

import io.diflo.model.evaluation.BiasCheck;
import io.diflo.model.folder.Model;

/** A model, with the sensor biases that it was seen to catch on its normal runs. */
public record CheckedModel(Model model, BiasCheck biases) {}
