package io.diflo.paper.experiment;

import io.diflo.model.device.Device;
import io.diflo.model.flow.Network;
import io.diflo.model.folder.Checkpoint;
import io.diflo.model.pipeline.Progress;
import io.diflo.model.trainer.Snapshot;
import io.diflo.model.trainer.Trainer;
import io.diflo.model.trainer.TrainingConfig;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Trains the fields of a benchmark. Each has a checkpoint, named by the hash of its settings and
 * data, so a killed run resumes and tables that need the same field share it.
 */
public final class CheckpointedTrainer {
  private static final Logger LOG = LoggerFactory.getLogger(CheckpointedTrainer.class);
  private static final Duration SAVE_INTERVAL = Duration.ofSeconds(30);

  private record Job(
      Network network, TrainingConfig training, String miner, String data, long seed) {}

  private final Path folder;
  private final Device device;
  private final Map<Job, Object> locks = new ConcurrentHashMap<>();

  public CheckpointedTrainer(Path folder, Device device) {
    this.folder = folder;
    this.device = device;
  }

  /** Trains a field, or loads it. Concurrent requests for the same field train it once. */
  public TrainedFlow train(Experiment experiment, TrainingSet pairs, long seed) {
    String miner = experiment.miner().map(NegativeMiner::identity).orElse("pgd");
    Job job = new Job(experiment.network(), experiment.training(), miner, pairs.identity(), seed);
    synchronized (locks.computeIfAbsent(job, key -> new Object())) {
      Checkpoint checkpoint = Checkpoint.in(folder, job);
      Snapshot snapshot = checkpoint.resume(job);
      if (snapshot.step() < experiment.training().schedule().steps()) {
        snapshot =
            new Trainer(experiment.network(), experiment.training(), seed, device)
                .train(
                    experiment.examplesOf(pairs),
                    snapshot,
                    saving(checkpoint, job, snapshot.step()));
      }
      return new TrainedFlow(experiment.network(), snapshot.weights(), device);
    }
  }

  private static Consumer<Snapshot> saving(Checkpoint checkpoint, Job job, int firstStep) {
    int steps = job.training().schedule().steps();
    Progress progress = new Progress(1, steps, System::nanoTime, LOG::info);
    progress.resume(0, firstStep);
    AtomicLong savedNanos = new AtomicLong(System.nanoTime());
    return snapshot -> {
      if (snapshot.step() == steps
          || System.nanoTime() - savedNanos.get() > SAVE_INTERVAL.toNanos()) {
        checkpoint.save(job, snapshot);
        progress.report(0, snapshot);
        savedNanos.set(System.nanoTime());
      }
    };
  }
}
