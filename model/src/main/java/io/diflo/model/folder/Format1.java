package io.diflo.model.folder;

import io.diflo.calibration.Calibration;
import io.diflo.calibration.FalseStopBound;
import io.diflo.calibration.Margins;
import io.diflo.calibration.StopRule;
import io.diflo.model.folder.StoredProvenance.StoredExcerpt;
import io.diflo.model.horizon.ConditionGaussian;
import java.util.List;
import org.tensorflow.proto.GraphDef;

/** The two JSON files of format 1. Users have these on disk: no name here may change. */
@SuppressWarnings("ArrayRecordComponent")
final class Format1 {
  private Format1() {}

  record Manifest(
      String graphSha256, StoredLayout layout, StoredProvenance provenance, Gaussian relations) {
    static Manifest of(String graphSha256, TrainedField field) {
      return new Manifest(
          graphSha256,
          StoredLayout.of(field.layout()),
          StoredProvenance.of(field.provenance()),
          new Gaussian(field.gaussian().mean(), field.gaussian().precision()));
    }

    TrainedField restore(GraphDef graph) {
      return new TrainedField(
          layout.restore(),
          new ConditionGaussian(relations.mean, relations.precision),
          provenance.restore(),
          graph);
    }
  }

  record Gaussian(float[] mean, float[] precision) {}

  record CalibrationFile(String modelSeal, Contents thresholds) {
    static CalibrationFile of(String modelSeal, Thresholds thresholds) {
      Calibration stop = thresholds.stop();
      FalseStopBound bound = stop.bound();
      return new CalibrationFile(
          modelSeal,
          new Contents(
              new TwoMedians(
                  new Spans(stop.rule().fastTicks(), stop.rule().slowTicks()),
                  stop.fastThreshold(),
                  stop.slowThreshold(),
                  new Factors(stop.margins().fast(), stop.margins().slow()),
                  new Bound(bound.blocks(), bound.blockSeconds(), bound.alpha())),
              thresholds.calibratedOn().stream().map(StoredExcerpt::of).toList(),
              thresholds.probes().stream().map(p -> new Known(p.condition(), p.score())).toList(),
              thresholds.scores()));
    }

    Thresholds restore() {
      TwoMedians stop = thresholds.stop;
      return new Thresholds(
          new Calibration(
              new StopRule(stop.rule.fastTicks, stop.rule.slowTicks),
              stop.fastThreshold,
              stop.slowThreshold,
              new Margins(stop.margins.fast, stop.margins.slow),
              new FalseStopBound(
                  stop.promise.blocks, stop.promise.blockSeconds, stop.promise.alpha)),
          thresholds.calibratedOn.stream().map(StoredExcerpt::restore).toList(),
          thresholds.probes.stream().map(p -> new Thresholds.Probe(p.condition, p.score)).toList(),
          thresholds.scores);
    }
  }

  record Contents(
      TwoMedians stop, List<StoredExcerpt> calibratedOn, List<Known> probes, double[] scores) {}

  record TwoMedians(
      Spans rule, double fastThreshold, double slowThreshold, Factors margins, Bound promise) {}

  record Spans(int fastTicks, int slowTicks) {}

  record Factors(double fast, double slow) {}

  record Bound(int blocks, double blockSeconds, double alpha) {}

  record Known(float[] condition, double score) {}
}
