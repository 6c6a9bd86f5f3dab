// The sections on the model: false stops, the stop rule, calibration, training and provenance.

const watchedSeconds = (runs) => sum(runs.map((run) => run.watched));

function showFalseStops(model, runs) {
  const unseen = runs.filter((run) => run.uses.length === 0);
  const seconds = watchedSeconds(unseen);
  const stops = sum(unseen.map((run) => run.stops.filter(isNovel).length));
  const rate = seconds > 0 ? (3600 * stops) / seconds : 0;
  const widest = Math.max(rate, model.promisedPerHour);
  fill("rates",
    ...barRow("Promised, at most", [model.promisedPerHour / widest], number(model.promisedPerHour)),
    ...barRow("Observed, if all was normal", [rate / widest], seconds > 0 ? number(rate) : "not measured"));
  fill("promise", `${model.promise} This covers extrapolation stops alone.`);
  if (seconds === 0) {
    fill("observed", "The model was trained or calibrated on this data, and its thresholds were made to fit. " +
      "So it cannot show how often a stop is false: replay other normal runs for that.");
    return;
  }
  const leftOut = runs.length - unseen.length;
  fill("observed",
    `${count(stops, "extrapolation stop")} in ${duration(seconds)}, where the promise allows ` +
      `${number((model.promisedPerHour * seconds) / 3600, 2)} on average. `,
    stops > 0
      ? element("b", {}, "A stop is false only if nothing was wrong, which diflo cannot know. ")
      // The rule of three, for a Poisson count of zero.
      : `If the robot ran normally, that puts the rate below ${number((3 * 3600) / seconds, 2)} an hour, ` +
        "with 95% confidence. ",
    leftOut ? `This leaves out ${count(leftOut, "recording")} used in training or calibration.` : "");
}

const SMOOTHINGS = new Map([
  ["MEDIAN", "median"],
  ["MEAN", "mean"],
  ["CLIPPED_MEAN", "clipped mean"],
  ["CLIPPED_MAGNITUDE", "clipped magnitude"],
]);

function limitRow({ statistic: { score, smoothing, pooling }, spanSeconds, levels, margin }) {
  const isResidual = score !== "S_DOT";
  const channels = pooling === "EACH_CHANNEL" ? "each" : "their mean";
  const extremes = new Set([Math.min(...levels), Math.max(...levels)].map((level) => number(level)));
  return element("tr", {},
    cell("words", isResidual ? score.toLowerCase().replaceAll("_", " ") : score),
    cell("words", `${SMOOTHINGS.get(smoothing)} over ${duration(spanSeconds)}`),
    cell("words", isResidual ? channels : ""),
    cell("words", [...extremes].join(" to ")),
    cell("tight", number(margin)));
}

function showStopRule({ limits }) {
  fill("limit-rows", ...limits.map(limitRow));
}

function showCalibration({ scores: { from, to, counts }, sampleThreshold, sampleAlpha }) {
  const edges = Array.from({ length: counts.length + 1 }, (_, i) => from * (to / from) ** (i / counts.length));
  const shadeTail = (plot) => drawSpans(plot, [{ from: sampleThreshold, until: to }], "model");
  chart(byId("calibration"), 140, {
    scales: {
      x: { time: false, distr: 3, range: () => [from, to] },
      y: { range: (plot, min, max) => [0, 1.05 * max] },
    },
    axes: [logAxis({ size: 24 }), axis({ size: 56, values: labels(6) })],
    series: [{}, { ...line("muted"), fill: color("faint"), paths: uPlot.paths.stepped({ align: 1 }) }],
    cursor: { show: false },
    hooks: { draw: [shadeTail] },
  }, [edges, [...counts, 0]]);
  fill("calibration-note", `S_DOT of ${sum(counts)} normal windows, each scored by a model that did not train on it. ` +
    `The top ${100 * sampleAlpha}%, shaded, lie above the per-sample threshold of ${number(sampleThreshold)}.`);
}

function showTraining({ curve }) {
  const terms = Object.keys(curve[0] ?? {}).filter((key) => key !== "step");
  const panels = terms.map((term) => element("div", {}, element("h3", {}, term)));
  fill("curves", ...panels);
  terms.forEach((term, i) => chart(panels[i], 130, {
    scales: { x: { time: false }, y: logScale() },
    axes: [axis({ size: 24, values: labels(9) }), logAxis({ size: 56 })],
    series: [{}, { ...line("model"), spanGaps: true }],
  }, [curve.map((loss) => loss.step), curve.map((loss) => (loss[term] > 0 ? loss[term] : null))]));
}

function showProvenance(model) {
  const facts = {
    Model: model.id,
    Seed: model.seed,
    Windows: `${number(model.rateHz)} Hz, ${duration(model.historySeconds)} of history, ` +
      `${count(model.leadSeconds.length, "point")} up to ${duration(model.leadSeconds.at(-1))} ahead`,
    Channels: model.channels.join(", "),
  };
  fill("facts", ...Object.entries(facts).flatMap(([name, fact]) => [element("dt", {}, name), element("dd", {}, fact)]));
  // Cross-fitting both trains and calibrates on an excerpt, which then needs only one row.
  const excerpts = new Map();
  for (const [use, list] of [["training", model.trainedOn], ["calibration", model.calibratedOn]]) {
    for (const excerpt of list) {
      const key = JSON.stringify(excerpt);
      excerpts.set(key, { ...excerpt, uses: [...(excerpts.get(key)?.uses ?? []), use] });
    }
  }
  fillWith("excerpt-rows", [...excerpts.values()].map(({ uses, recording, sha256, fromSeconds, toSeconds }) =>
    element("tr", {},
      cell("words", uses.join(" and ")),
      cell("wide", recording),
      cell("tight", `${fromSeconds.toFixed(1)} to ${toSeconds.toFixed(1)}`),
      cell("wide hash", sha256))));
  fill("recipe", JSON.stringify(model.recipe, null, 2));
}

