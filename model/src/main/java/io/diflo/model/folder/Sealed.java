package io.diflo.model.folder;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import io.diflo.msgs.error.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.IntFunction;

/**
 * A JSON file that shows any later change. Its seal is the SHA-256 of its own text, with zeros in
 * the place of the seal. This catches accidents; it is no signature.
 */
record Sealed<T>(int format, String seal, T content) {
  /** What is written. Every earlier format is still read. */
  private static final int FORMAT = 2;

  private static final String BLANK = "0".repeat(64);

  static <T> Sealed<T> of(T content) {
    return new Sealed<>(
        FORMAT, Json.sha256(Json.write(new Sealed<>(FORMAT, BLANK, content))), content);
  }

  byte[] bytes() {
    return Json.write(this).getBytes(UTF_8);
  }

  /** {@code typeOfFormat} gives the record that a file of each format holds. */
  static <T> Sealed<T> read(Path file, IntFunction<Class<? extends T>> typeOfFormat)
      throws IOException {
    String text = new String(Files.readAllBytes(file), UTF_8);
    try {
      JsonNode root = Json.MAPPER.readTree(text);
      int format = root.path("format").asInt();
      if (format > FORMAT) {
        throw new BadInputException(
            "%s has format %d, and this diflo reads up to %d: upgrade it"
                .formatted(file, format, FORMAT));
      }
      String seal = root.path("seal").asText();
      if (seal.length() != BLANK.length() || !seal.equals(Json.sha256(text.replace(seal, BLANK)))) {
        throw new BadInputException(file + " is damaged or was edited: its seal does not match");
      }
      return new Sealed<>(
          format, seal, Json.MAPPER.treeToValue(root.path("content"), typeOfFormat.apply(format)));
    } catch (JsonProcessingException e) {
      throw new BadInputException(file + " is damaged: it is not the JSON that diflo wrote", e);
    }
  }
}
