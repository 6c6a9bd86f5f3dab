package io.diflo.msgs.recording.storage;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Arrays;

/**
 * The magic bytes with which a kind of file starts.
 *
 * @param text one character for each byte
 */
public record Signature(String text) {
  public static final Signature MCAP = new Signature("\u0089MCAP0\r\n");
  public static final Signature ZSTD = new Signature("(\u00b5/\u00fd");
  public static final Signature GZIP = new Signature("\u001f\u008b");

  public byte[] bytes() {
    return text.getBytes(ISO_8859_1);
  }

  public boolean isStartOf(byte[] content) {
    int length = text.length();
    return content.length >= length && Arrays.equals(content, 0, length, bytes(), 0, length);
  }
}
