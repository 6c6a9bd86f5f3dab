package io.diflo.model.folder;

import io.diflo.model.horizon.ConditionGaussian;
import io.diflo.model.window.FeatureLayout;
import org.tensorflow.proto.GraphDef;

/** The part of a model that training settles, and that calibrating again leaves alone. */
public record TrainedField(
    FeatureLayout layout, ConditionGaussian gaussian, Provenance provenance, GraphDef graph) {}
