package io.diflo.msgs.error;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;

/** Finds what a user probably meant to type. */
public final class Spelling {
  private Spelling() {}

  /**
   * The known word nearest to {@code typed}, ignoring case: {@code odom} for {@code odmo} or {@code
   * odometry}. Empty when none is near enough to be worth suggesting.
   */
  public static Optional<String> closest(String typed, Collection<String> known) {
    String wanted = lower(typed);
    return known.stream()
        .filter(word -> resemble(wanted, lower(word)))
        .min(Comparator.comparingInt(word -> edits(wanted, lower(word))));
  }

  /**
   * Whether {@code typed} can hardly be anything but a slip for {@code word}: two edits at most,
   * and at most one for every four letters. Stricter than {@link #closest}, which only suggests.
   */
  public static boolean isTypo(String typed, String word) {
    return edits(lower(typed), lower(word)) <= Math.min(2, word.length() / 4);
  }

  private static boolean resemble(String a, String b) {
    int shorter = Math.min(a.length(), b.length());
    boolean abbreviated = shorter >= 3 && (a.contains(b) || b.contains(a));
    return abbreviated || edits(a, b) <= (shorter + 1) / 3;
  }

  private static int edits(String a, String b) {
    return new DamerauLevenshteinDistance().apply(a, b);
  }

  private static String lower(String word) {
    return word.toLowerCase(Locale.ROOT);
  }
}
