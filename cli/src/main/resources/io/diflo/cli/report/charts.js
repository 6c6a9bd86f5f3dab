// What all charts share: colours, axes, sizing, and marks drawn over uPlot's canvas.

const color = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
const FONT = "12px system-ui, sans-serif";

function axis(options) {
  const lines = { stroke: color("rule"), width: 1 };
  return { stroke: color("muted"), font: FONT, grid: lines, ticks: { ...lines, size: 4 }, ...options };
}

const labels = (digits) => (plot, ticks) => ticks.map((tick) => number(tick, digits));

/** Ticks at powers of ten, and between them only where fewer than two would show. */
function logAxis(options) {
  const splits = (plot, index, min, max) => {
    const first = Math.floor(Math.log10(min));
    const decades = Math.ceil(Math.log10(max)) - first;
    const stride = Math.ceil(decades / 6);
    const powers = Array.from({ length: decades + 1 }, (_, i) => first + i).filter((p) => p % stride === 0);
    const at = (factors) =>
      powers.flatMap((p) => factors.map((f) => f * 10 ** p)).filter((v) => v >= min && v <= max);
    return [at([1]), at([1, 2, 5]), at([1, 2, 3, 4, 6, 8])].find((ticks) => ticks.length >= 2) ?? [min, max];
  };
  return axis({ splits, filter: (plot, ticks) => ticks, values: labels(2), ...options });
}

/** A logarithmic scale that holds the data in view and every one of `levels`. */
function logScale(...levels) {
  const range = (plot, min, max) => {
    const values = [min, max, ...levels].filter((value) => value > 0);
    return values.length ? [Math.min(...values) / 1.3, Math.max(...values) * 1.6] : [0.1, 1];
  };
  return { distr: 3, range };
}

const line = (name, width = 1.25) => ({ stroke: color(name), width, points: { show: false } });

/** A linear range with some room around it. */
function padded(low, high) {
  const margin = (high - low) / 15 || Math.abs(high) / 100 || 1;
  return [low - margin, high + margin];
}

const charts = new Set();
const parentOf = (plot) => plot.root.parentElement;

/** Redraws, at once, each chart whose parent has changed its width. A hidden parent has none. */
function fitCharts() {
  for (const plot of charts) {
    const width = parentOf(plot).clientWidth;
    if (width > 0 && width !== plot.width) plot.batch(() => plot.setSize({ width, height: plot.height }));
  }
}

const resizes = new ResizeObserver(fitCharts);

/** A chart that fills the width of `parent`, and goes on doing so until it is destroyed. */
function chart(parent, height, options, data) {
  const defaults = { width: parent.clientWidth, height, legend: { show: false }, padding: [6, 22, 0, 0] };
  const destroy = (plot) => {
    charts.delete(plot);
    resizes.unobserve(parent);
  };
  const plot = new uPlot({ ...defaults, ...options, plugins: [{ hooks: { destroy } }] }, data, parent);
  charts.add(plot);
  resizes.observe(parent);
  return plot;
}

/**
 * A chart of a recording's seconds. All of them share one cursor, and `readOut` words the values
 * under it for `output`. `under` and `over` draw below and above the series. `onCursor` is told
 * the second under the cursor, or undefined once it has left.
 */
function timeChart(parent, height, options, data = [[], ...options.series.map(() => [])]) {
  const { range, yScale, yAxis = logAxis({ size: 64 }), series, bands, under, over, output, readOut } = options;
  const { onCursor } = options;
  const seconds = (plot, ticks) => ticks.map((tick) => `${number(tick, 9)} s`);
  const showValues = (plot) => {
    const { idx, left } = plot.cursor;
    const values = plot.data.map((column) => column[idx] ?? null);
    const isOnChart = left >= 0 && left <= plot.over.clientWidth;
    const isOnData = isOnChart && !values.includes(null);
    output?.replaceChildren(isOnData ? `${readOut(...values)} at ${moment(values[0])}` : "");
    onCursor?.(isOnChart ? plot.posToVal(left, "x") : undefined);
  };
  const leaveToGestures = () => null;
  return chart(parent, height, {
    scales: { x: { time: false, range }, y: yScale },
    axes: [axis({ size: 24, space: 80, values: seconds }), yAxis],
    series: [{}, ...series],
    bands,
    cursor: {
      y: false,
      points: { show: false },
      sync: { key: "seconds" },
      bind: { mousedown: leaveToGestures, dblclick: leaveToGestures },
    },
    hooks: { drawAxes: [under], draw: over ? [over] : [], setCursor: [showValues] },
  }, data);
}

/** A chart's data, with a blank before each point that follows a gap, so that no line crosses one. */
function brokenAtGaps({ time, gaps }, ...series) {
  const followsGap = new Set(gaps);
  const broken = (values, blank) => values.flatMap((value, i) => (followsGap.has(i) ? [blank(i), value] : [value]));
  return [broken(time, (i) => time[i - 1]), ...series.map((values) => broken(values, () => null))];
}

/** Calls `draw` with the canvas, clipped to the plotting area, and maps from values to its pixels. */
function overlay(plot, draw) {
  const { ctx, bbox } = plot;
  ctx.save();
  ctx.beginPath();
  ctx.rect(bbox.left, bbox.top, bbox.width, bbox.height);
  ctx.clip();
  ctx.font = `600 ${12 * devicePixelRatio}px system-ui, sans-serif`;
  ctx.textAlign = "left";
  ctx.textBaseline = "bottom";
  ctx.lineWidth = devicePixelRatio;
  draw(ctx, (x) => plot.valToPos(x, "x", true), (y) => plot.valToPos(y, "y", true), bbox);
  ctx.restore();
}

function haloedText(ctx, text, x, y) {
  ctx.setLineDash([]);
  ctx.strokeStyle = "white";
  ctx.lineJoin = "round";
  ctx.lineWidth = 3 * devicePixelRatio;
  ctx.strokeText(text, x, y);
  ctx.fillText(text, x, y);
}

/** A dashed line across the chart, at the value `level`. */
function drawLevel(plot, level, label, tone) {
  overlay(plot, (ctx, x, y, box) => {
    ctx.strokeStyle = ctx.fillStyle = color(tone);
    ctx.setLineDash([6 * devicePixelRatio, 4 * devicePixelRatio]);
    ctx.beginPath();
    ctx.moveTo(box.left, y(level));
    ctx.lineTo(box.left + box.width, y(level));
    ctx.stroke();
    const baseline = Math.max(y(level) - 2, box.top + 14 * devicePixelRatio);
    haloedText(ctx, label, box.left + 6 * devicePixelRatio, baseline);
  });
}

/** Shades the times from `from` to `until`. The first edge is solid, so the briefest shows too. */
function drawSpans(plot, spans, tone) {
  overlay(plot, (ctx, x, y, box) => {
    ctx.fillStyle = color(tone);
    for (const { from, until } of spans) {
      ctx.globalAlpha = 0.09;
      ctx.fillRect(x(from), box.top, x(until) - x(from), box.height);
      ctx.globalAlpha = 1;
      ctx.fillRect(x(from) - devicePixelRatio / 2, box.top, 1.5 * devicePixelRatio, box.height);
    }
  });
}

