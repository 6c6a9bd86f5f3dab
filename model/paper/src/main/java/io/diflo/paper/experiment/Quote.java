package io.diflo.paper.experiment;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/**
 * A figure that the paper gives, and that nothing here has measured.
 *
 * @param paper as the paper has it, which may be a bound such as {@code >0.98}
 */
public record Quote(String task, String method, String metric, String paper) {
  /** The paper's figures on {@code task}, in its order. */
  public static List<Quote> on(String task) {
    JsonNode methods;
    try (InputStream in = Quote.class.getResourceAsStream("quotes.json")) {
      methods = new ObjectMapper().readTree(in).path(task);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    List<Quote> quotes = new ArrayList<>();
    for (var method : methods.properties()) {
      for (var metric : method.getValue().properties()) {
        quotes.add(new Quote(task, method.getKey(), metric.getKey(), metric.getValue().asText()));
      }
    }
    return quotes;
  }
}
