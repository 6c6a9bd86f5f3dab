package io.diflo.paper.experiment;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/**
 * A result quoted from the paper, and not measured here.
 *
 * @param paper as the paper has it, which may be a bound such as {@code >0.98}
 */
public record PublishedResult(String task, String method, String metric, String paper) {
  /** The paper's results on {@code task}, in its order. */
  public static List<PublishedResult> on(String task) {
    JsonNode methods;
    try (InputStream in = PublishedResult.class.getResourceAsStream("quotes.json")) {
      methods = new ObjectMapper().readTree(in).path(task);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    List<PublishedResult> publishedResults = new ArrayList<>();
    for (var method : methods.properties()) {
      for (var metric : method.getValue().properties()) {
        publishedResults.add(
            new PublishedResult(
                task, method.getKey(), metric.getKey(), metric.getValue().asText()));
      }
    }
    return publishedResults;
  }
}
