package io.diflo.node.monitor;

import io.diflo.model.signal.Feed;
import io.diflo.model.signal.Tick;
import io.diflo.model.window.FeatureLayout;
import io.diflo.msgs.Delivery;
import io.diflo.msgs.schema.MalformedMessageException;
import io.diflo.msgs.schema.Message;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Finds each tick's message of the Odometry whose twist the model predicts. A pose drifts on a
 * healthy robot, so it is no channel: it only says where a predicted path begins.
 */
final class OdometryBuffer {
  private final Optional<Feed> twist;

  /** By stamp: the last that a tick has used, and any that are ahead of the grid. */
  private final NavigableMap<Long, Message> waiting = new TreeMap<>();

  OdometryBuffer(FeatureLayout layout, List<Feed> feeds) {
    twist =
        PredictedField.twist(layout).stream()
            .findFirst()
            .map(field -> feeds.get(field.channel()))
            // A table has the twist's columns, and no pose.
            .filter(feed -> feed.topic().typeName().equals(PredictedField.ODOMETRY));
  }

  void accept(Delivery delivery) {
    if (twist.isEmpty() || !twist.get().topic().name().equals(delivery.topic())) {
      return;
    }
    try {
      Message odometry = delivery.message();
      if (twist.get().field().read(odometry).isEmpty()) {
        // Another publisher's, in another frame.
        return;
      }
      long stampNanos = twist.get().topic().stamped() ? odometry.stampNanos().orElseThrow() : 0;
      waiting.tailMap(stampNanos).clear();
      waiting.put(stampNanos, odometry);
    } catch (MalformedMessageException reportedByTheResampler) {
      waiting.clear();
    }
  }

  /** The newest message that is not stamped after {@code tick}. */
  Optional<StampedOdometry> at(Tick tick) {
    long tickNanos = tick.at().stampNanos();
    Map.Entry<Long, Message> newest = waiting.floorEntry(tickNanos);
    if (newest == null) {
      return Optional.empty();
    }
    waiting.headMap(newest.getKey()).clear();
    long stampNanos = twist.orElseThrow().topic().stamped() ? newest.getKey() : tickNanos;
    return Optional.of(new StampedOdometry(stampNanos, newest.getValue()));
  }
}
