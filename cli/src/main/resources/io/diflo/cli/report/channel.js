// The chart of one channel: its actual values, with the predicted horizons and their bands.

/** The predicted channel with the most movement for its noise, to show while none is to blame. */
function clearestChannel({ channels }) {
  const clarity = channels.map(({ low, horizons }) => {
    const mean = sum(low) / low.length;
    const movement = sum(low.map((value) => Math.abs(value - mean)));
    const noise = sum(low.slice(1).map((value, i) => Math.abs(value - low[i])));
    return horizons.length && noise ? movement / noise : 0;
  });
  return Math.max(0, clarity.indexOf(Math.max(...clarity)));
}

/** The page's times are rounded to this. */
const TIME_STEP_SECONDS = 0.001;

class ChannelChart {
  /** `view` is the RecordingView, whose range and marks this chart shares. */
  constructor(model, view) {
    this.names = model.channels;
    this.leads = [0, ...model.leadSeconds];
    this.bandName = `${100 * model.bandCoverage}% band`;
    this.hasBands = model.whyNoBands === null;
    this.view = view;
    this.traces = null;
    this.paths = [];
    this.plot = timeChart(byId("horizons"), 200, {
      range: () => view.range,
      yScale: { range: (plot, min, max) => this.valueRange(plot, min, max) },
      yAxis: axis({ size: 64, values: labels(8) }),
      series: [line("ink", 1), line("ink", 1)],
      bands: [{ series: [1, 2], fill: color("faint") }],
      under: (plot) => view.drawMarks(plot),
      // The extremes of merged points are filled in, and would hide a band below them.
      over: (plot) => {
        this.drawBands(plot);
        this.drawHorizons(plot);
      },
      output: byId("horizons-value"),
      readOut: (seconds, high, low) => this.readOut(seconds, high, low),
    });
    fill("channel", ...this.names.map((name) => element("option", {}, name)));
    fill("band-key", this.bandName);
    byId("band-key").hidden = !this.hasBands;
    if (!this.hasBands) fill("band-note", `${model.whyNoBands.replace(/^model/, "Model")}.`);
    byId("channel").onchange = () => this.draw();
  }

  /** Stays on the same channel, so that recordings can be compared. */
  show(traces) {
    byId("channel-part").hidden = traces.channels.length === 0;
    if (!this.traces) byId("channel").selectedIndex = clearestChannel(traces);
    this.traces = traces;
    this.draw();
  }

  choose(name) {
    if (!this.names.includes(name)) return;
    byId("channel").selectedIndex = this.names.indexOf(name);
    this.draw();
  }

  draw() {
    const { channels, horizonTime, horizonTrusted } = this.traces;
    if (channels.length === 0) return;
    const { center, step, low, spread, horizons, bands } = channels[byId("channel").selectedIndex];
    this.paths = horizons.map(([start, ...changes], i) => {
      const values = [0, ...changes].map((change) => center + step * (start + change));
      const edge = (offsets) => offsets.map((offset, point) => values[point + 1] + step * offset);
      // Each edge has a value for each point, and none for the observation.
      const band = bands[i].length ? [bands[i].slice(0, changes.length), bands[i].slice(changes.length)].map(edge) : [];
      return { time: horizonTime[i], trusted: horizonTrusted[i], values, band };
    });
    const lows = low.map((steps) => center + step * steps);
    const highs = low.map((steps, i) => center + step * (steps + spread[i]));
    this.plot.setData(brokenAtGaps(this.traces, highs, lows));
  }

  readOut(seconds, high, low) {
    const actual = high === low ? number(high, 4) : `${number(low, 4)} to ${number(high, 4)}`;
    // A band begins at the first point, so the newest prediction may have none here yet.
    const path = this.paths.findLast(({ time }) => time + this.leads[1] <= seconds + TIME_STEP_SECONDS);
    const lead = seconds - path?.time;
    const next = this.leads.findIndex((reach, i) => i > 0 && reach >= lead - TIME_STEP_SECONDS);
    if (next < 0) return `actual ${actual}`;
    const share = (lead - this.leads[next - 1]) / (this.leads[next] - this.leads[next - 1]);
    const at = (values) => number(values[next - 1] + share * (values[next] - values[next - 1]), 4);
    const edges = path.band.map((edge) => at([edge[0], ...edge]));
    const band = edges.length ? `, ${this.bandName} ${edges.join(" to ")}` : "";
    return `actual ${actual}, predicted ${at(path.values)}${band} (${number(lead, 2)} s before)`;
  }

  /** None, if each would be only a few pixels long. */
  pathsInView(plot) {
    const [from, to] = this.view.range;
    const horizon = this.leads.at(-1);
    if ((plot.width * horizon) / (to - from) < 8) return [];
    return this.paths.filter(({ time }) => time >= from - horizon && time <= to);
  }

  /** Predictions during a stop can be wild, so they have no say in the scale. */
  valueRange(plot, min, max) {
    if (min === null) return [0, 1];
    const trusted = this.pathsInView(plot).filter((path) => path.trusted);
    return padded(...extremes([min, max, ...trusted.flatMap(({ values, band }) => values.concat(...band))]));
  }

  drawBands(plot) {
    const trusted = this.pathsInView(plot).filter((path) => path.trusted);
    const banded = trusted.filter(({ band }) => band.length);
    if (this.hasBands) {
      fill("band-note", banded.length < trusted.length
        ? "Only some predictions have their band here: replay a shorter range to see more." : "");
    }
    overlay(plot, (ctx, x, y) => {
      ctx.fillStyle = color("band");
      for (const { time, band } of banded) {
        const [low, high] = band.map((edge) => edge.map((value, i) => [x(time + this.leads[i + 1]), y(value)]));
        ctx.beginPath();
        [...low, ...high.reverse()].forEach((corner) => ctx.lineTo(...corner));
        ctx.fill();
      }
    });
  }

  drawHorizons(plot) {
    const paths = this.pathsInView(plot);
    const note = this.paths.length ? "(zoom in on the data to see predictions)" : "(this channel is not predicted)";
    fill("horizon-note", paths.length ? "" : note);
    overlay(plot, (ctx, x, y) => {
      ctx.lineWidth = 1.5 * devicePixelRatio;
      for (const { time, trusted, values } of paths) {
        ctx.strokeStyle = ctx.fillStyle = color(trusted ? "model" : "stop");
        ctx.setLineDash(trusted ? [] : [2 * devicePixelRatio, 2 * devicePixelRatio]);
        ctx.beginPath();
        values.forEach((value, i) => ctx.lineTo(x(time + this.leads[i]), y(value)));
        ctx.stroke();
        ctx.beginPath();
        ctx.arc(x(time), y(values[0]), 2.2 * devicePixelRatio, 0, 2 * Math.PI);
        ctx.fill();
      }
    });
  }
}

