package io.diflo.paper.digits;

import io.diflo.msgs.error.BadInputException;
import io.diflo.paper.experiment.Pair;
import io.diflo.paper.image.DataChecksum;
import io.diflo.paper.image.LabelledImage;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Labelled images of digits, with at least one of each digit. */
final class DigitSet {
  private static final int DIGITS = 10;

  private final List<LabelledImage> all;
  private final List<List<LabelledImage>> byDigit;

  /** {@code name} tells the user which set is at fault. */
  DigitSet(String name, List<LabelledImage> all) {
    this.all = all;
    byDigit =
        IntStream.range(0, DIGITS)
            .mapToObj(digit -> all.stream().filter(one -> one.label() == digit).toList())
            .toList();
    if (byDigit.stream().anyMatch(List::isEmpty)
        || byDigit.stream().mapToInt(List::size).sum() < all.size()) {
      throw new BadInputException(name + " must have every label from 0 to 9, and no other");
    }
  }

  List<LabelledImage> all() {
    return all;
  }

  LabelledImage any(RandomGenerator random) {
    return all.get(random.nextInt(all.size()));
  }

  /** {@code source} as the condition, and a random image of the same digit as its target. */
  Pair targetFor(LabelledImage source, int side, RandomGenerator random) {
    List<LabelledImage> alike = byDigit.get(source.label());
    return new Pair(source.at(side), alike.get(random.nextInt(alike.size())).at(side));
  }

  String checksum() {
    return DataChecksum.of(
        all.stream()
            .flatMap(one -> Stream.of(new float[] {one.label()}, one.image().get().values())));
  }
}
