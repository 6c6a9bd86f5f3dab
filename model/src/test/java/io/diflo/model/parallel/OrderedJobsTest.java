package io.diflo.model.parallel;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.diflo.msgs.error.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class OrderedJobsTest {
  private static final List<Integer> ITEMS = IntStream.range(0, 100).boxed().toList();

  private final List<Integer> results = new ArrayList<>();

  @Test
  void keepsTheOrderAndRunsOnlyAFewJobsAheadOfASlowOne() {
    var overtaken = new CompletableFuture<Integer>().orTimeout(60, SECONDS);
    var started = new AtomicInteger();
    new OrderedJobs(2)
        .run(
            ITEMS,
            item -> {
              started.incrementAndGet();
              if (item == 7) {
                overtaken.complete(0);
              }
              return item == 0 ? overtaken.join() : item;
            },
            result -> {
              assertThat(started.get() - results.size()).isLessThanOrEqualTo(8);
              results.add(result);
            });
    assertThat(results).isEqualTo(ITEMS);
  }

  @Test
  void throwsWhatAJobThrewAfterTheResultsBeforeIt() {
    var bad = new BadInputException("bad");
    assertThatThrownBy(
            () ->
                new OrderedJobs(2)
                    .run(
                        ITEMS,
                        item -> {
                          if (item == 2) {
                            throw bad;
                          }
                          return item;
                        },
                        results::add))
        .isSameAs(bad);
    assertThat(results).containsExactly(0, 1);
  }
}
