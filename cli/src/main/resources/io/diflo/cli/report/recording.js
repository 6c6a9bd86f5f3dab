// One recording at a time, and the range of it that its charts show together.

class RecordingView {
  constructor(model) {
    this.horizonSeconds = model.leadSeconds.at(-1);
    this.run = null;
    this.range = [0, 1];
    this.marked = [];
    this.paths = new PathsView(model, this);
    const common = (id) => ({
      range: () => this.range,
      under: (plot) => this.drawMarks(plot),
      output: byId(`${id}-value`),
      readOut: (seconds, value) => number(value, 4),
    });
    this.overview = timeChart(byId("overview"), 62, {
      ...common("overview"),
      range: () => (this.run ? this.extent() : [0, 1]),
      yScale: logScale(1),
      // uPlot's own ticks for a logarithmic scale never end if the risk is tiny.
      yAxis: axis({ size: 64, splits: () => [], grid: { show: false }, ticks: { show: false } }),
      series: [line("muted", 1)],
      // At this scale a jump of the risk would hide its own stop, so the marks go on top.
      under: () => {},
      over: (plot) => {
        this.drawRange(plot);
        this.drawMarks(plot);
      },
    });
    this.risk = timeChart(byId("risk"), 180, {
      ...common("risk"),
      yScale: logScale(0.5, 2),
      series: [line("ink", 1.75)],
      onCursor: (seconds) => this.paths.follow(seconds),
      over: (plot) => {
        drawLevel(plot, 1, "stops above 1", "stop");
        drawReasons(plot, this.holds());
      },
    });
    this.score = timeChart(byId("score"), 140, {
      ...common("score"),
      yScale: logScale(model.sampleThreshold),
      series: [line("muted", 1)],
      over: (plot) => drawLevel(plot, model.sampleThreshold, "per-sample threshold", "model"),
    });
    this.channel = new ChannelChart(model, this);
    this.comparison = new ComparisonView();
    this.zoomed = [this.risk, this.score, this.channel.plot];
    this.zoomed.forEach((plot) => steerByChart(plot, this));
    steerByOverview(this.overview, this);
    fill("score-note", `How unfamiliar each window is. ${100 * model.sampleAlpha}% of normal windows pass ` +
      "the threshold, so one crossing stops nothing.");
    byId("pan-back").onclick = () => this.panTo(this.range[0] - this.width() / 2);
    byId("pan-on").onclick = () => this.panTo(this.range[0] + this.width() / 2);
    byId("zoom-out").onclick = () => this.zoom(this.range[0] - this.width(), this.range[1] + this.width());
    byId("zoom-all").onclick = () => this.showAll();
  }

  /** Shows a place. A channel's link leaves the zoom alone if its moment is in view already. */
  go({ run, at, until, channel }) {
    const isNew = run !== this.run;
    if (isNew) this.load(run);
    const stop = at === undefined ? mainStop(run) : run.stops.find(({ from }) => Math.abs(from - at) < 0.005);
    if (at === undefined && !isNew) return this.channel.choose(channel);
    this.marked = at !== undefined && !stop ? [{ from: at, until: until ?? at }] : [];
    this.comparison.show(run, stop);
    this.channel.choose(channel ?? (stop ?? run.longHold)?.suspects[0]);
    const from = at ?? stop?.from;
    if (from === undefined) this.showAll();
    else if (!isNew && stop && channel && from >= this.range[0] && from <= this.range[1]) this.zoom(...this.range);
    else this.showAround(from, Math.max(from, until ?? from));
  }

  load(run) {
    this.run = run;
    const { traces } = run;
    const positive = (values) => brokenAtGaps(traces, values.map((value) => (value > 0 ? value : null)));
    this.overview.setData(positive(traces.risk));
    this.risk.setData(positive(traces.risk));
    this.score.setData(positive(traces.score));
    this.paths.show(traces);
    this.channel.show(traces);
    // The paths take their room from the charts.
    fitCharts();
    fill("recording-name", run.name);
    fill("resolution", "Seconds from the start of the recording. The strip on top is all of its risk. ",
      traces.slotSeconds > 0 ? `A point may hold the extremes of ${number(traces.slotSeconds)} s; ` +
        "replay a range, as in RUN@10:95, to see every window. " : "",
      traces.channels.length ? "" : element("b", {},
        "Of so many recordings, only the worst have their channels here: replay this one alone to see them."));
    byId("causes").hidden = run.stops.length === 0;
    listStops(run);
    listBlame(run);
  }

  /** What led up to a moment matters more than what followed. */
  showAround(from, until) {
    const [start, end] = [from, until].map((seconds) => clamp(seconds, ...this.extent()));
    this.zoom(start - 14 * this.horizonSeconds, end + 6 * this.horizonSeconds);
  }

  showAll() {
    this.zoom(...this.extent());
  }

  panTo(from) {
    const [first, last] = this.extent();
    const start = clamp(from, first, last - this.width());
    this.zoom(start, start + this.width());
  }

  zoom(from, to) {
    const [min, max] = [from, to].map((seconds) => clamp(seconds, ...this.extent()));
    if (max - min < 1e-3) return;
    this.range = [min, max];
    this.zoomed.forEach((plot) => plot.setScale("x", { min, max }));
    this.overview.redraw(false);
    this.paths.draw();
  }

  width() {
    return this.range[1] - this.range[0];
  }

  showsAll() {
    const [first, last] = this.extent();
    return this.width() > 0.999 * (last - first);
  }

  /** A little wider than the data, so that a stop at either end is in sight. */
  extent() {
    const { longHold, traces, armed, end } = this.run;
    const first = longHold?.from ?? traces.time[0] ?? armed;
    const margin = Math.max(0.01, (end - first) / 200);
    return [first - margin, end + margin];
  }

  holds() {
    return this.run ? holdsOf(this.run) : [];
  }

  drawMarks(plot) {
    drawHolds(plot, this.holds());
    drawSpans(plot, this.marked, "model");
  }

  drawRange(plot) {
    overlay(plot, (ctx, x, y, box) => {
      const [left, right] = this.range.map(x);
      ctx.strokeStyle = color("model");
      ctx.lineWidth = 2 * devicePixelRatio;
      ctx.strokeRect(left, box.top + 1, right - left, box.height - 2);
    });
  }
}

