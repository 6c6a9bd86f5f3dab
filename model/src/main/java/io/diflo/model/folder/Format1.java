package io.diflo.model.folder;

import io.diflo.calibration.Calibration;
import io.diflo.calibration.FalseStopBound;
import io.diflo.calibration.ScoreKind;
import io.diflo.calibration.Statistic;
import io.diflo.calibration.Statistic.Pooling;
import io.diflo.calibration.Statistic.Smoothing;
import io.diflo.calibration.Threshold;
import io.diflo.model.folder.StoredProvenance.StoredExcerpt;
import io.diflo.model.horizon.ConditionGaussian;
import java.util.List;
import java.util.Optional;
import org.tensorflow.proto.GraphDef;

/** The two JSON files of format 1. Users have these on disk: no name here may change. */
@SuppressWarnings("ArrayRecordComponent")
final class Format1 {
  private Format1() {}

  record Manifest(
      String graphSha256, StoredLayout layout, StoredProvenance provenance, Gaussian relations)
      implements StoredManifest {
    @Override
    public TrainedField restore(GraphDef graph) {
      return new TrainedField(
          layout.restore(List.of(), 0, List.of(), List.of()),
          new ConditionGaussian(relations.mean, relations.precision),
          provenance.restore(Optional.empty(), TrainingData.UNKNOWN),
          graph);
    }
  }

  record Gaussian(float[] mean, float[] precision) {}

  record CalibrationFile(String modelSeal, Contents thresholds) implements StoredCalibration {
    /** Its rule is two medians of S_DOT, each under a fixed margin. */
    @Override
    public Thresholds restore() {
      TwoMedians stop = thresholds.stop;
      return new Thresholds(
          new Calibration(
              List.of(
                  median(stop.rule.fastTicks, stop.fastThreshold, stop.margins.fast),
                  median(stop.rule.slowTicks, stop.slowThreshold, stop.margins.slow)),
              new FalseStopBound(
                  stop.promise.blocks, stop.promise.blockSeconds, stop.promise.alpha),
              Optional.empty()),
          thresholds.calibratedOn.stream().map(StoredExcerpt::restore).toList(),
          thresholds.probes.stream()
              .map(known -> new Thresholds.Probe(known.condition, known.score, new float[0]))
              .toList(),
          thresholds.scores,
          DataReview.NONE,
          Optional.empty());
    }

    private static Threshold median(int ticks, double conformal, double margin) {
      var statistic = new Statistic(ScoreKind.S_DOT, Smoothing.MEDIAN, ticks, Pooling.EACH_CHANNEL);
      return new Threshold(statistic, 0, List.of(conformal * margin), margin);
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
