package io.diflo.model.evaluation;

import io.diflo.calibration.Calibration;
import io.diflo.model.device.Device;
import io.diflo.model.flow.SolvePool;
import io.diflo.model.folder.TrainedField;
import io.diflo.model.signal.Series;
import io.diflo.msgs.error.BadInputException;
import java.util.List;

/**
 * The short form of an evaluation, which every new calibration must pass: the smallest bias that is
 * caught on each channel.
 *
 * @param biases one for each channel, or none if they could not be measured
 */
public record BiasCheck(List<Sensitivity> biases, double trialSeconds) {
  /** A model that sees fewer of its channels than this catches next to nothing. */
  private static final double LEAST_SHARE_SEEN = 0.2;

  /** A plain range check would catch a bias of the whole range; a step of the search is allowed. */
  private static final double BLIND_SHARE_OF_RANGE = 1.5;

  /** What goes unnoticed on a blind channel, in words. */
  public static final String BLIND_TO =
      "a bias of " + BLIND_SHARE_OF_RANGE + " times the range in training";

  public static BiasCheck of(
      TrainedField field, Calibration calibration, List<Series> runs, Device device) {
    try (SolvePool session = new SolvePool(field.graph(), device)) {
      var sweep = new FaultSweep(field.layout(), calibration, session, runs);
      return new BiasCheck(sweep.measure(List.of(InjectedFault.BIAS)), sweep.trialSeconds());
    }
  }

  /** The channels on which {@link #BLIND_TO} goes unnoticed. */
  public List<String> blindChannels() {
    return biases.stream()
        .filter(bias -> bias.shareOfRange() > BLIND_SHARE_OF_RANGE)
        .map(Sensitivity::channel)
        .toList();
  }

  /**
   * Refuses a model whose all-clear would mean nothing.
   *
   * @throws BadInputException if it is blind on nearly all channels
   */
  public void requireSight() {
    int blind = blindChannels().size();
    if (biases.size() - blind < LEAST_SHARE_SEEN * biases.size()) {
      throw new BadInputException(
          ("nothing was saved, since the model would catch next to nothing: on %d of %d channels it"
                  + " misses %s. The runs are"
                  + " too unlike each other or the training data, or many of them hold faults")
              .formatted(blind, biases.size(), BLIND_TO));
    }
  }
}
