package io.diflo.paper.digits;

import io.diflo.calibration.ConformalScores;
import io.diflo.msgs.error.BadInputException;
import io.diflo.paper.experiment.Pair;
import io.diflo.paper.experiment.RandomSplit;
import io.diflo.paper.experiment.TrainingSet;
import io.diflo.paper.image.IdxFolder;
import io.diflo.paper.image.LabelledImage;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** The data of the style transfer: handwritten digits as conditions, house numbers as targets. */
record StyleTransferData(
    DigitSet training,
    List<LabelledImage> calibration,
    DigitSet test,
    DigitSet targets,
    DigitSet testTargets) {
  private static final int STAND_INS = 5_000;

  /** Where MNIST's training files are missing, its test files are split 70:10:20 (Appendix J.2). */
  static StyleTransferData read(Path mnist, Optional<Path> svhn) {
    IdxFolder folder = new IdxFolder(mnist);
    List<LabelledImage> published = folder.test();
    Optional<List<LabelledImage>> more = folder.training();
    int firstTested = more.isPresent() ? 0 : published.size() * 8 / 10;
    List<LabelledImage> rest = more.orElse(published.subList(0, firstTested));
    int trained = more.isPresent() ? rest.size() * 9 / 10 : published.size() * 7 / 10;
    if (rest.size() - trained < ConformalScores.fewestFor(ConformalScores.PER_SAMPLE_ALPHA)) {
      throw new BadInputException(mnist + " has too few images to calibrate on");
    }
    return new StyleTransferData(
        new DigitSet("the training part of " + mnist, rest.subList(0, trained)),
        rest.subList(trained, rest.size()),
        new DigitSet("the test part of " + mnist, published.subList(firstTested, published.size())),
        houseNumbers(svhn, "train_32x32.mat", 1),
        houseNumbers(svhn, "test_32x32.mat", 2));
  }

  /**
   * With at most {@code limit} digits each for calibration and test, divided at random: the
   * handwriting changes along MNIST's files.
   */
  StyleTransferData exchangeable(int limit) {
    var split =
        RandomSplit.of(
            calibration.stream().limit(limit).toList(), test.all().stream().limit(limit).toList());
    var tested = new DigitSet("the test part of MNIST", split.test());
    return new StyleTransferData(training, split.calibration(), tested, targets, testTargets);
  }

  TrainingSet pairs(int side) {
    return new TrainingSet(
        training.checksum() + " to " + targets.checksum(),
        random -> targets.targetFor(training.any(random), side, random));
  }

  /** {@code count} test pairs. Past the size of the test set, its conditions repeat. */
  List<Pair> testPairs(int side, int count) {
    var random = new SplittableRandom(0);
    return IntStream.range(0, count)
        .mapToObj(i -> testTargets.targetFor(test.all().get(i % test.all().size()), side, random))
        .toList();
  }

  private static DigitSet houseNumbers(Optional<Path> svhn, String file, long seed) {
    return svhn.map(folder -> folder.resolve(file))
        .map(path -> new DigitSet(path.toString(), SvhnFile.read(path)))
        .orElseGet(() -> new DigitSet("the stand-in", HouseNumbers.drawn(STAND_INS, seed)));
  }
}
