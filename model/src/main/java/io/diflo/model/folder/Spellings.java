package io.diflo.model.folder;

import java.util.Map;
import java.util.Optional;

/** How an enum's constants are spelled on disk, whatever they are called in the code. */
record Spellings<E>(Map<E, String> words) {
  String of(E constant) {
    return Optional.ofNullable(words.get(constant)).orElseThrow();
  }

  E restore(String word) {
    return words.keySet().stream().filter(key -> of(key).equals(word)).findAny().orElseThrow();
  }
}
