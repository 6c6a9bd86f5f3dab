// The channels that one stop blames, each over what the model expected of it.

const GROUNDS = new Map([
  ["FORECAST", "Its value, as expected from the recent past"],
  ["RELATION", "Its value, as expected from the other channels"],
  ["LEVEL", "Its value, as in training"],
  ["ROUGHNESS", "How much it shakes, as in training"],
  ["CONDITIONAL_ROUGHNESS", "How much it shakes, as expected for this motion"],
]);

class ComparisonView {
  static BAND_DEVIATIONS = 2;

  constructor() {
    this.stop = undefined;
    this.plots = [];
  }

  /** Shows nothing for a stop without comparisons, or for none. */
  show(run, stop) {
    if (stop === this.stop) return;
    this.stop = stop;
    this.plots.forEach((plot) => plot.destroy());
    const comparisons = stop?.comparisons ?? [];
    const panels = comparisons.map(({ channel, score }) =>
      element("div", {},
        element("h3", {}, channel),
        element("div", { className: "note" }, GROUNDS.get(score)),
        element("div", { className: "chart" }, element("output", {}))));
    byId("comparison").hidden = panels.length === 0;
    fill("comparison-time", panels.length ? moment(stop.from) : "");
    fill("comparison-charts", ...panels);
    this.plots = comparisons.map((curves, i) => this.chart(panels[i], curves, holdsOf(run)));
  }

  chart(panel, { time, ...columns }, holds) {
    // JSON has no infinity, so an overflow comes as text.
    const [seen, expected, deviation] = [columns.seen, columns.expected, columns.deviation]
      .map((values) => values.map((value) => (Number.isFinite(value) ? value : NaN)));
    const edge = (sign) => expected.map((value, i) => value + sign * ComparisonView.BAND_DEVIATIONS * deviation[i]);
    const series = [edge(1), edge(-1), expected, seen].map((values) => values.map((v) => (isNaN(v) ? null : v)));
    const gaps = holds.filter((hold) => !hold.latched)
      .map((hold) => time.findIndex((seconds) => seconds > hold.from));
    return timeChart(panel.querySelector(".chart"), 150, {
      range: () => [Math.min(time[0], time.at(-1) - 0.1), time.at(-1)],
      yScale: { range: (plot, min, max) => padded(min ?? 0, max ?? 1) },
      yAxis: axis({ size: 64, values: labels(8) }),
      series: [line("band", 0), line("band", 0), line("model"), line("ink")],
      bands: [{ series: [1, 2], fill: color("band") }],
      under: (plot) => drawHolds(plot, holds),
      output: panel.querySelector("output"),
      readOut: (seconds, high, low, expected, seen) => `seen ${number(seen, 4)}, expected ${number(expected, 4)}`,
    }, brokenAtGaps({ time, gaps: gaps.filter((i) => i > 0) }, ...series));
  }
}

