// A mobile base from above: the range in view, and close up the one prediction under the cursor.

const METRES_PER_STEP = 0.001;

/** The positions in PathTraces' pairs, of which the first counts from `origin` and the rest from it. */
function positionsIn(pairs, { xMetres, yMetres }) {
  const start = [xMetres + METRES_PER_STEP * pairs[0], yMetres + METRES_PER_STEP * pairs[1]];
  return Array.from({ length: pairs.length / 2 }, (_, i) =>
    (i === 0 ? start : start.map((metres, along) => metres + METRES_PER_STEP * pairs[2 * i + along])));
}

/** The driven path as lists of { seconds, at }, broken at each gap and wherever there is no pose. */
function drivenLegs({ time, gaps, paths: { origin, driven } }) {
  const followsGap = new Set(gaps);
  const legs = [[]];
  driven.forEach((pair, i) => {
    if (followsGap.has(i) || pair.length === 0) legs.push([]);
    if (pair.length) legs.at(-1).push({ seconds: time[i], at: positionsIn(pair, origin)[0] });
  });
  return legs.filter((leg) => leg.length);
}

/** The positions on `leg` between two times. The ends are interpolated, since points may have merged. */
function partOf(leg, from, to) {
  const at = (seconds) => {
    const next = leg.findIndex((point) => point.seconds > seconds);
    if (next < 1) return [];
    const [a, b] = [leg[next - 1], leg[next]];
    const share = (seconds - a.seconds) / (b.seconds - a.seconds);
    return [a.at.map((metres, along) => metres + share * (b.at[along] - metres))];
  };
  const between = leg.filter(({ seconds }) => seconds >= from && seconds <= to);
  return [...at(from), ...between.map((point) => point.at), ...at(to)];
}

class PathsView {
  /** More would only blot out the driven path. */
  static MAX_PREDICTIONS = 150;

  /** `view` is the RecordingView, whose range this follows. */
  constructor(model, view) {
    this.view = view;
    this.legs = [];
    this.predictions = [];
    this.plan = null;
    this.cursorMarks = [];
    byId("sampled-key").hidden = model.whyNoBands !== null;
  }

  show(traces) {
    const { paths, horizonTime, horizonTrusted } = traces;
    byId("paths").hidden = !paths;
    this.plan = null;
    this.legs = paths ? drivenLegs(traces) : [];
    this.predictions = (paths?.predicted ?? [])
      .map((all, i) => {
        const [path, ...samples] = all.map((pairs) => positionsIn(pairs, paths.origin));
        return { seconds: horizonTime[i], trusted: horizonTrusted[i], path, samples };
      })
      .filter(({ path }) => path.length);
  }

  /** Draws the range in view. Predictions during a stop can be wild, so they have no say in the scale. */
  draw() {
    if (this.legs.length === 0) return;
    const [from, to] = this.view.range;
    const inView = this.predictions.filter(({ seconds }) => seconds >= from && seconds <= to);
    const shown = inView.length > PathsView.MAX_PREDICTIONS ? [] : inView;
    const driven = this.driven(from, to);
    const trusted = shown.filter((prediction) => prediction.trusted).flatMap(({ path }) => path);
    this.plan = new Plan(byId("paths-range"), [...driven.flat(), ...trusted]);
    shown.forEach((prediction) => this.plan.line(styleOf(prediction), prediction.path));
    driven.forEach((leg) => this.plan.line("driven", leg));
    if (driven.length) this.plan.dot("start", driven[0][0]);
    for (const stop of this.stopsInView()) {
      this.driven(stop.from, stop.until).slice(0, 1).forEach(([at]) => this.plan.dot(toneOf(stop), at));
    }
    const [first, last] = [Math.max(0, from), Math.min(this.view.run.end, to)];
    fill("paths-range-note", `${first.toFixed(1)} to ${last.toFixed(1)} s, from the ring`,
      shown.length < inView.length ? " (zoom in to see predictions)" : "");
    this.follow(undefined);
  }

  /** Shows the last prediction made by `cursorSeconds` or, without a cursor, before the stop in view. */
  follow(cursorSeconds) {
    if (!this.plan) return;
    const seconds = cursorSeconds ?? this.restingSeconds();
    const prediction = this.predictions.findLast((made) => made.seconds <= seconds) ?? this.predictions[0];
    this.cursorMarks.forEach((mark) => mark.remove());
    const underCursor = cursorSeconds === undefined ? [] : this.driven(seconds, seconds).flat().slice(0, 1);
    this.cursorMarks = underCursor.map((at) => this.plan.dot("cursor", at));
    byId("close-up").hidden = !prediction;
    if (!prediction) return;
    this.cursorMarks.push(this.plan.line(`${styleOf(prediction)} chosen`, prediction.path));
    this.drawCloseUp(prediction);
  }

  drawCloseUp(prediction) {
    const { seconds, path, samples } = prediction;
    const driven = this.driven(seconds, seconds + this.view.horizonSeconds);
    const plan = new Plan(byId("paths-close"), [...driven.flat(), ...path, ...samples.flat()]);
    samples.forEach((sample) => plan.line("sampled", sample));
    plan.line(styleOf(prediction), path);
    driven.forEach((leg) => plan.line("driven", leg));
    plan.dot("start", path[0]);
    fill("paths-close-note", `The ${duration(this.view.horizonSeconds)} after ${moment(seconds)}`);
  }

  restingSeconds() {
    const [from, to] = this.view.range;
    const stop = mainStop({ stops: this.stopsInView() });
    const marked = this.view.marked.find((span) => span.from >= from && span.from <= to);
    // Just before it, since a prediction made in the stop's own window is not trusted.
    return marked?.from ?? (stop ? stop.from - 0.001 : (from + to) / 2);
  }

  stopsInView() {
    const [from, to] = this.view.range;
    return this.view.run.stops.filter((stop) => stop.from >= from && stop.from <= to);
  }

  driven(from, to) {
    return this.legs
      .filter((leg) => leg[0].seconds <= to && leg.at(-1).seconds >= from)
      .map((leg) => partOf(leg, from, to));
  }
}

const styleOf = ({ trusted }) => (trusted ? "predicted" : "untrusted");

