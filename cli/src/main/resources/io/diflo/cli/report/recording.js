// One recording at a time: its charts, which zoom together, and its stops.

const isNovel = (stop) => stop.reason === "extrapolation";
const toneOf = (stop) => (isNovel(stop) ? "stop" : "hold");

/** The predicted channel with the most movement for its noise, to show while none is to blame. */
function clearestChannel({ channels }) {
  const clarity = channels.map(({ low, horizons }) => {
    const mean = sum(low) / low.length;
    const movement = sum(low.map((value) => Math.abs(value - mean)));
    const noise = sum(low.slice(1).map((value, i) => Math.abs(value - low[i])));
    return horizons.length && noise ? movement / noise : 0;
  });
  return clarity.indexOf(Math.max(...clarity));
}

class RecordingView {
  static MOST_STOP_ROWS = 500;

  constructor(model) {
    this.model = model;
    this.run = null;
    this.view = [0, 1];
    this.paths = [];
    this.overview = this.timeChart("overview", 62, {
      scales: { x: { time: false, range: () => (this.run ? this.extent() : [0, 1]) }, y: logScale(1) },
      yAxis: axis({ size: 64, values: () => [], grid: { show: false }, ticks: { show: false } }),
      series: [line("muted", 1)],
      draw: (plot) => this.drawView(plot),
    });
    this.risk = this.timeChart("risk", 180, {
      scales: { y: logScale(0.5, 2) },
      series: [line("ink", 1.75)],
      draw: (plot) => {
        drawLevel(plot, 1, "stops above 1", "stop");
        this.drawReasons(plot);
      },
    });
    this.score = this.timeChart("score", 140, {
      scales: { y: logScale(model.sampleThreshold) },
      series: [line("muted", 1)],
      draw: (plot) => drawLevel(plot, model.sampleThreshold, "per-sample threshold", "model"),
    });
    this.horizons = this.timeChart("horizons", 200, {
      scales: { y: { range: (plot, min, max) => this.valueRange(plot, min, max) } },
      yAxis: axis({ size: 64, values: labels(8) }),
      series: [line("ink", 1), line("ink", 1)],
      bands: [{ series: [1, 2], fill: color("faint") }],
      draw: (plot) => this.drawHorizons(plot),
    });
    fill("score-note", `The score of each window. ${100 * model.sampleAlpha}% of normal windows pass ` +
      "the threshold, so one crossing stops nothing.");
    fill("channel", ...model.channels.map((name) => element("option", {}, name)));
    byId("channel").onchange = () => this.showChannel(byId("channel").selectedIndex);
    byId("zoom-all").onclick = () => this.zoom(...this.extent());
    byId("zoom-out").onclick = () => {
      const [from, to] = this.view;
      this.zoom(from - (to - from), to + (to - from));
    };
  }

  show(run) {
    const channel = this.run ? byId("channel").selectedIndex : clearestChannel(run.traces);
    this.run = run;
    const { time, risk, score, slotSeconds } = run.traces;
    const positive = (values) => this.broken(values.map((value) => (value > 0 ? value : null)));
    this.time = this.broken(time, (i) => time[i - 1]);
    this.overview.setData([this.time, positive(risk)]);
    this.risk.setData([this.time, positive(risk)]);
    this.score.setData([this.time, positive(score)]);
    fill("recording-name", run.name);
    fill("resolution", "Seconds from the start of the recording. The strip on top is all of its risk. " +
      (slotSeconds > 0
        ? `Away from the first stops, a point holds the extremes of ${number(slotSeconds)} s; ` +
          "replay a range, as in RUN@10:95, to see every window."
        : ""));
    byId("causes").hidden = run.stops.length === 0;
    this.listStops();
    this.listBlame();
    this.showChannel(channel);
    if (run.stops.length) this.showStop(run.stops[0]);
    else this.zoom(...this.extent());
  }

  showStop(stop, channel = stop.blame[0]) {
    if (channel !== undefined) this.showChannel(this.model.channels.indexOf(channel));
    const horizon = this.model.leadSeconds.at(-1);
    this.zoom(stop.from - 14 * horizon, stop.from + 6 * horizon);
  }

  showChannel(index) {
    const { channels, horizonTime, horizonTrusted } = this.run.traces;
    const { center, step, low, spread, horizons } = channels[index];
    byId("channel").selectedIndex = index;
    this.paths = horizons.map(([start, ...changes], i) => ({
      time: horizonTime[i],
      trusted: horizonTrusted[i],
      values: [0, ...changes].map((change) => center + step * (start + change)),
    }));
    const lows = low.map((steps) => center + step * steps);
    const highs = low.map((steps, i) => center + step * (steps + spread[i]));
    this.horizons.setData([this.time, this.broken(highs), this.broken(lows)]);
  }

  zoom(from, to) {
    const [first, last] = this.extent();
    const view = [Math.max(first, from), Math.min(last, to)];
    if (view[1] - view[0] < 1e-3) return;
    this.view = view;
    for (const plot of [this.risk, this.score, this.horizons]) {
      plot.setScale("x", { min: view[0], max: view[1] });
    }
    this.overview.redraw(false);
  }

  /** A little wider than the data, so that a stop at either end is in sight. */
  extent() {
    const { longHold, traces, armed, end } = this.run;
    const first = longHold?.from ?? traces.time[0] ?? armed;
    const margin = Math.max(0.01, (end - first) / 200);
    return [first - margin, end + margin];
  }

  /** `values` with a filler before each point that follows a gap, so that no line crosses one. */
  broken(values, filler = () => null) {
    const gaps = new Set(this.run.traces.gaps);
    return values.flatMap((value, i) => (gaps.has(i) ? [filler(i), value] : [value]));
  }

  timeChart(id, height, { scales, yAxis = logAxis({ size: 64 }), series, bands, draw }) {
    const select = (plot) => {
      const { left, width } = plot.select;
      if (width < 3) return;
      plot.setSelect({ left: 0, width: 0 }, false);
      this.zoom(plot.posToVal(left, "x"), plot.posToVal(left + width, "x"));
    };
    const readOut = ({ cursor: { idx }, data }) => {
      const value = data[1][idx] ?? null;
      byId(`${id}-value`)?.replaceChildren(value === null ? "" : `${number(value, 5)} at ${moment(data[0][idx])}`);
    };
    const seconds = (plot, ticks) => ticks.map((tick) => `${number(tick, 9)} s`);
    return chart(byId(id), height, {
      scales: { x: { time: false, range: () => this.view }, ...scales },
      axes: [axis({ size: 24, space: 80, values: seconds }), yAxis],
      series: [{}, ...series],
      bands,
      cursor: {
        y: false,
        points: { show: false },
        drag: { setScale: false },
        bind: { dblclick: () => () => this.zoom(...this.extent()) },
      },
      hooks: {
        drawAxes: [(plot) => this.run && this.drawStops(plot)],
        draw: [(plot) => this.run && draw(plot)],
        setSelect: [select],
        setCursor: [readOut],
      },
    }, [[], ...series.map(() => [])]);
  }

  holds() {
    return this.run.longHold ? [this.run.longHold, ...this.run.stops] : this.run.stops;
  }

  drawStops(plot) {
    for (const tone of ["hold", "stop"]) {
      drawSpans(plot, this.holds().filter((stop) => toneOf(stop) === tone), tone);
    }
  }

  /** Names the stops in view, as many as have room. */
  drawReasons(plot) {
    overlay(plot, (ctx, x, y, box) => {
      let free = box.left;
      for (const stop of this.holds().filter(({ from }) => from <= this.view[1])) {
        if (x(stop.from) < free) continue;
        const label = `${stop.reason}, ${moment(stop.from)}`;
        const width = ctx.measureText(label).width + 12;
        const left = Math.min(x(stop.from), box.left + box.width - width);
        if (left < free) continue;
        ctx.fillStyle = color(toneOf(stop));
        haloedText(ctx, label, left + 6, box.top + box.height - 3);
        free = left + width;
      }
    });
  }

  drawView(plot) {
    overlay(plot, (ctx, x, y, box) => {
      const [left, right] = this.view.map(x);
      ctx.strokeStyle = color("model");
      ctx.lineWidth = 2 * devicePixelRatio;
      ctx.strokeRect(left, box.top + 1, right - left, box.height - 2);
    });
  }

  /** None, if each would be only a few pixels long. */
  pathsInView(plot) {
    const [from, to] = this.view;
    const horizon = this.model.leadSeconds.at(-1);
    if ((plot.width * horizon) / (to - from) < 8) return [];
    return this.paths.filter(({ time }) => time >= from - horizon && time <= to);
  }

  /** Predictions during a stop can be wild, so they have no say in the scale. */
  valueRange(plot, min, max) {
    if (min === null) return [0, 1];
    const predicted = this.pathsInView(plot).filter((path) => path.trusted).flatMap((path) => path.values);
    const low = predicted.reduce((a, b) => Math.min(a, b), min);
    const high = predicted.reduce((a, b) => Math.max(a, b), max);
    const margin = (high - low) / 15 || Math.abs(high) / 100 || 1;
    return [low - margin, high + margin];
  }

  drawHorizons(plot) {
    const leads = [0, ...this.model.leadSeconds];
    const paths = this.pathsInView(plot);
    const note = this.paths.length ? "(zoom in on the data to see predictions)" : "(this channel is not predicted)";
    fill("horizon-note", paths.length ? "" : note);
    overlay(plot, (ctx, x, y) => {
      ctx.lineWidth = 1.5 * devicePixelRatio;
      for (const { time, trusted, values } of paths) {
        ctx.strokeStyle = ctx.fillStyle = color(trusted ? "model" : "stop");
        ctx.setLineDash(trusted ? [] : [2 * devicePixelRatio, 2 * devicePixelRatio]);
        ctx.beginPath();
        values.forEach((value, i) => ctx.lineTo(x(time + leads[i]), y(value)));
        ctx.stroke();
        ctx.beginPath();
        ctx.arc(x(time), y(values[0]), 2.2 * devicePixelRatio, 0, 2 * Math.PI);
        ctx.fill();
      }
    });
  }

  /** Buttons that show each of a stop's suspects at that stop. */
  chips(run, stop, select = () => {}) {
    return stop.blame.map((channel) => button("chip", channel, () => {
      select(run);
      this.showStop(stop, channel);
      byId("horizons").scrollIntoView({ block: "nearest" });
    }));
  }

  listStops() {
    const { stops, end } = this.run;
    const rows = stops.slice(0, RecordingView.MOST_STOP_ROWS).map((stop) =>
      element("tr", { className: toneOf(stop) },
        cell("tight", button("link", moment(stop.from), () => {
          this.showStop(stop);
          byId("recording").scrollIntoView({ block: "nearest" });
        })),
        cell("tight", stop.until < end ? duration(stop.until - stop.from) : "the rest"),
        cell("tight toned", stop.reason),
        cell("", element("div", {}, stop.detail), ...this.chips(this.run, stop))));
    if (rows.length < stops.length) {
      const more = `The charts mark ${stops.length - rows.length} more, and --json lists them.`;
      rows.push(element("tr", {}, element("td", { colSpan: 4 }, more)));
    }
    fill("stop-rows", ...rows);
  }

  listBlame() {
    const blames = this.run.stops.map((stop) => stop.blame).filter((blame) => blame.length);
    const ranks = (name) => blames.map((blame) => blame.indexOf(name)).filter((rank) => rank >= 0);
    const weight = (name) => sum(ranks(name).map((rank) => 1 / (1 + rank)));
    const suspects = [...new Set(blames.flat())].sort((a, b) => weight(b) - weight(a)).slice(0, 8);
    const rows = suspects.flatMap((name) => {
      const named = ranks(name).length;
      const first = ranks(name).filter((rank) => rank === 0).length;
      const label = button("link", name, () => this.showChannel(this.model.channels.indexOf(name)));
      return barRow(label, [first / blames.length, (named - first) / blames.length], `${named} of ${blames.length}`);
    });
    fill("blame", ...(rows.length ? rows : ["No stop names a channel."]));
  }
}

