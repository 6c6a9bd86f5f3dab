// The chart of one channel: its actual values, with the predicted horizons setting out from them.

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

class ChannelChart {
  /** `view` is the RecordingView, whose range and marks this chart shares. */
  constructor(model, view) {
    this.names = model.channels;
    this.leads = [0, ...model.leadSeconds];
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
      over: (plot) => this.drawHorizons(plot),
      output: byId("horizons-value"),
      readOut: (seconds, high, low) => this.readOut(seconds, high, low),
    });
    fill("channel", ...this.names.map((name) => element("option", {}, name)));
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
    const { center, step, low, spread, horizons } = channels[byId("channel").selectedIndex];
    this.paths = horizons.map(([start, ...changes], i) => ({
      time: horizonTime[i],
      trusted: horizonTrusted[i],
      values: [0, ...changes].map((change) => center + step * (start + change)),
    }));
    const lows = low.map((steps) => center + step * steps);
    const highs = low.map((steps, i) => center + step * (steps + spread[i]));
    this.plot.setData(brokenAtGaps(this.traces, highs, lows));
  }

  readOut(seconds, high, low) {
    const actual = high === low ? number(high, 4) : `${number(low, 4)} to ${number(high, 4)}`;
    const path = this.paths.findLast(({ time }) => time < seconds);
    const lead = seconds - path?.time;
    const next = this.leads.findIndex((reach) => reach >= lead);
    if (next < 1) return `actual ${actual}`;
    const share = (lead - this.leads[next - 1]) / (this.leads[next] - this.leads[next - 1]);
    const predicted = path.values[next - 1] + share * (path.values[next] - path.values[next - 1]);
    return `actual ${actual}, predicted ${number(predicted, 4)} (${number(lead, 2)} s before)`;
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
    const predicted = this.pathsInView(plot).filter((path) => path.trusted).flatMap((path) => path.values);
    return padded(
      predicted.reduce((a, b) => Math.min(a, b), min),
      predicted.reduce((a, b) => Math.max(a, b), max));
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

