package io.diflo.model.folder;

import io.diflo.model.horizon.ConditionGaussian;
import io.diflo.model.window.FeatureLayout;
import org.tensorflow.proto.GraphDef;

/** The part of a model that training settles, and that calibrating again leaves alone. */
public record TrainedField(
    FeatureLayout layout, ConditionGaussian gaussian, Provenance provenance, GraphDef graph) {

  /** The same field, with a record of what it was given to learn from. */
  public TrainedField from(TrainingData data) {
    var known =
        new Provenance(
            provenance.recipe(),
            provenance.seed(),
            provenance.trainedOn(),
            provenance.fingerprints(),
            provenance.curve(),
            data);
    return new TrainedField(layout, gaussian, known, graph);
  }
}
