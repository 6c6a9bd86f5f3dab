package io.diflo.model.folder;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import io.diflo.calibration.Calibration;
import io.diflo.calibration.CrossCheck;
import io.diflo.calibration.FalseStopBound;
import io.diflo.calibration.ScoreKind;
import io.diflo.calibration.Statistic;
import io.diflo.calibration.Statistic.Pooling;
import io.diflo.calibration.Statistic.Smoothing;
import io.diflo.calibration.Threshold;
import io.diflo.model.distribution.BandCalibration;
import io.diflo.model.folder.Format1.Bound;
import io.diflo.model.folder.Format1.Gaussian;
import io.diflo.model.folder.StoredProvenance.StoredExcerpt;
import io.diflo.model.folder.StoredRecipe.StoredOptimizer;
import io.diflo.model.folder.StoredRecipe.StoredSchedule;
import io.diflo.model.horizon.ConditionGaussian;
import io.diflo.model.residual.ResidualRecipe;
import io.diflo.model.trainer.AdamW;
import io.diflo.model.trainer.Schedule;
import io.diflo.model.window.ChannelNorms;
import io.diflo.model.window.FeatureLayout;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.tensorflow.proto.GraphDef;

/**
 * The two JSON files of format 2. It adds the residuals and the channels' norms to the model, and
 * makes the calibration a list of statistics.
 */
@SuppressWarnings("ArrayRecordComponent")
final class Format2 {
  private static final Spellings<ScoreKind> SCORES =
      new Spellings<>(
          Map.of(
              ScoreKind.S_DOT, "s_dot",
              ScoreKind.FORECAST, "forecast",
              ScoreKind.RELATION, "relation",
              ScoreKind.LEVEL, "level",
              ScoreKind.ROUGHNESS, "roughness",
              ScoreKind.CONDITIONAL_ROUGHNESS, "conditional_roughness"));

  private static final Spellings<Smoothing> SMOOTHINGS =
      new Spellings<>(
          Map.of(
              Smoothing.MEDIAN, "median",
              Smoothing.MEAN, "mean",
              Smoothing.CLIPPED_MEAN, "clipped_mean",
              Smoothing.CLIPPED_MAGNITUDE, "clipped_magnitude"));

  private static final Spellings<Pooling> POOLINGS =
      new Spellings<>(
          Map.of(
              Pooling.EACH_CHANNEL, "each_channel", Pooling.MEAN_OF_CHANNELS, "mean_of_channels"));

  private Format2() {}

  record Manifest(
      String graphSha256,
      StoredLayout layout,
      List<Integer> residualLagTicks,
      int roughnessTicks,
      List<Norms> norms,
      @JsonSetter(nulls = Nulls.AS_EMPTY) List<StoredControl> controls,
      StoredProvenance provenance,
      Optional<ResidualSettings> residualRecipe,
      StoredTrainingData data,
      Gaussian gaussian)
      implements StoredManifest {
    static Manifest of(String graphSha256, TrainedField field) {
      FeatureLayout layout = field.layout();
      return new Manifest(
          graphSha256,
          StoredLayout.of(layout),
          layout.windowSpec().residualLagTicks(),
          layout.windowSpec().roughnessTicks(),
          layout.norms().stream()
              .map(n -> new Norms(n.maxJump(), n.maxRepeatTicks(), n.leastRoughness()))
              .toList(),
          StoredControl.of(layout.inputs().channels()),
          StoredProvenance.of(field.provenance()),
          field.provenance().recipe().residuals().map(ResidualSettings::of),
          StoredTrainingData.of(field.provenance().data()),
          new Gaussian(field.gaussian().mean(), field.gaussian().precision()));
    }

    @Override
    public TrainedField restore(GraphDef graph) {
      List<ChannelNorms> restored =
          norms.stream()
              .map(n -> new ChannelNorms(n.maxJump, n.maxRepeatTicks, n.leastRoughness))
              .toList();
      return new TrainedField(
          layout.restore(residualLagTicks, roughnessTicks, restored, controls),
          new ConditionGaussian(gaussian.mean(), gaussian.precision()),
          provenance.restore(residualRecipe.map(ResidualSettings::restore), data.restore()),
          graph);
    }
  }

  record Norms(double maxJump, OptionalInt maxRepeatTicks, double leastRoughness) {}

  record ResidualSettings(
      int hiddenLags,
      double ridgePenalty,
      int width,
      double relationFloor,
      StoredOptimizer optimizer,
      StoredSchedule schedule) {
    static ResidualSettings of(ResidualRecipe recipe) {
      Schedule schedule = recipe.schedule();
      return new ResidualSettings(
          recipe.hiddenLags(),
          recipe.ridgePenalty(),
          recipe.width(),
          recipe.relationFloor(),
          new StoredOptimizer(recipe.optimizer().weightDecay(), recipe.optimizer().clipNorm()),
          new StoredSchedule(schedule.steps(), schedule.warmUpSteps(), schedule.peakRate()));
    }

    ResidualRecipe restore() {
      return new ResidualRecipe(
          hiddenLags,
          ridgePenalty,
          width,
          relationFloor,
          new AdamW(optimizer.weightDecay(), AdamW.DEFAULT_BETA2, optimizer.clipNorm()),
          new Schedule(schedule.steps(), schedule.warmUpSteps(), schedule.peakRate()));
    }
  }

  record CalibrationFile(
      String modelSeal,
      List<Limit> statistics,
      Bound bound,
      Optional<Check> crossCheck,
      List<StoredExcerpt> calibratedOn,
      StoredReview review,
      Optional<List<Band>> bands,
      List<KnownScores> probes,
      double[] scores)
      implements StoredCalibration {
    static CalibrationFile of(String modelSeal, Thresholds thresholds) {
      Calibration stop = thresholds.stop();
      return new CalibrationFile(
          modelSeal,
          stop.thresholds().stream().map(Limit::of).toList(),
          new Bound(stop.bound().blocks(), stop.bound().blockSeconds(), stop.bound().alpha()),
          stop.crossCheck()
              .map(check -> new Check(check.runs(), check.stopped(), check.outliers())),
          thresholds.calibratedOn().stream().map(StoredExcerpt::of).toList(),
          StoredReview.of(thresholds.review()),
          thresholds.bands().map(all -> all.targets().stream().map(Band::of).toList()),
          thresholds.probes().stream()
              .map(p -> new KnownScores(p.condition(), p.score(), p.residuals()))
              .toList(),
          thresholds.scores());
    }

    @Override
    public Thresholds restore() {
      return new Thresholds(
          new Calibration(
              statistics.stream().map(Limit::restore).toList(),
              new FalseStopBound(bound.blocks(), bound.blockSeconds(), bound.alpha()),
              crossCheck.map(check -> new CrossCheck(check.runs, check.stopped, check.outliers))),
          calibratedOn.stream().map(StoredExcerpt::restore).toList(),
          probes.stream()
              .map(p -> new Thresholds.Probe(p.condition, p.score, p.residuals))
              .toList(),
          scores,
          review.restore(),
          bands.map(all -> new BandCalibration(all.stream().map(Band::restore).toList())));
    }
  }

  record Limit(
      String score,
      String smoothing,
      int ticks,
      String pooling,
      double baseline,
      List<Double> limits,
      double margin) {
    static Limit of(Threshold threshold) {
      Statistic statistic = threshold.statistic();
      return new Limit(
          SCORES.of(statistic.score()),
          SMOOTHINGS.of(statistic.smoothing()),
          statistic.ticks(),
          POOLINGS.of(statistic.pooling()),
          threshold.baseline(),
          threshold.limits(),
          threshold.margin());
    }

    Threshold restore() {
      var statistic =
          new Statistic(
              SCORES.restore(score),
              SMOOTHINGS.restore(smoothing),
              ticks,
              POOLINGS.restore(pooling));
      return new Threshold(statistic, baseline, limits, margin);
    }
  }

  record Band(
      double usualDeviation, double usualChange, double low, double high, List<Double> quantiles) {
    static Band of(BandCalibration.Target target) {
      return new Band(
          target.usualDeviation(),
          target.usualChange(),
          target.low(),
          target.high(),
          target.quantiles());
    }

    BandCalibration.Target restore() {
      return new BandCalibration.Target(usualDeviation, usualChange, low, high, quantiles);
    }
  }

  record Check(int runs, List<String> stopped, int outliers) {}

  record KnownScores(float[] condition, double score, float[] residuals) {}
}
