// Puts the page together, with the verdict first: whether, when and why the robot stopped.

const { model, runs } = JSON.parse(byId("data").textContent);
const view = new RecordingView(model);

const REASONS = new Map([
  ["extrapolation", "outside what the model knows"],
  ["stale_input", "an input fell silent"],
  ["invalid_input", "an input was not valid"],
  ["clock", "the stamps went wrong"],
  ["internal_error", "the model failed"],
]);

function verdict() {
  const stopped = runs.filter((run) => run.stops.length);
  const held = runs.filter((run) => run.longHold);
  const watched = duration(watchedSeconds(runs));
  const place = (run) => (runs.length > 1 ? `First in ${run.name}: ` : "");
  if (stopped.length) {
    const [run] = stopped;
    const [stop] = run.stops;
    const what = `at ${moment(stop.from)}: ${REASONS.get(stop.reason) ?? stop.reason}`;
    const more = run.stops.length > 1 ? ` Then ${count(run.stops.length - 1, "more stop")}.` : "";
    const cause = [`${stop.detail}. `, ...(stop.blame.length ? ["Look at ", ...view.chips(run, stop, select)] : [])];
    return runs.length === 1
      ? ["stop", `Stopped ${what}`, ...cause, more]
      : ["stop", `Stopped in ${stopped.length} of ${runs.length} recordings`,
        `First in ${run.name}, ${what}. `, ...cause];
  }
  if (held.length) {
    const { from, until, detail } = held[0].longHold;
    return ["hold", `Held, and not watched, for the first ${duration(until - from)}`,
      `${place(held[0])}${detail}. No stop in the ${watched} watched.`];
  }
  const peak = `The risk peaked at ${number(Math.max(...runs.map((run) => run.peakRisk)), 2)}`;
  if (runs.every((run) => run.use !== "NONE")) {
    return ["neutral", `No stop in ${watched} of the model's own data`,
      `${peak}. The model was trained or calibrated on this, so it is no test: replay other runs.`];
  }
  return ["clear", `No stop in ${watched}`, `${peak}, and the robot stops above 1.`];
}

function recordingRow(run) {
  const [first] = run.stops;
  const tone = first ? toneOf(first) : run.longHold ? "hold" : "clear";
  const use = run.use === "NONE" ? "" : ` used in ${run.use.toLowerCase()}`;
  return element("tr", { className: tone },
    cell("", button("link", run.name, () => select(run)), element("span", { className: "note" }, use)),
    cell("tight", duration(run.watched)),
    cell("tight", number(run.peakRisk)),
    cell("tight toned", `${run.stops.length || "none"}${run.longHold ? ", long hold at the start" : ""}`),
    cell("tight", first ? `${moment(first.from)}, ${first.reason}` : ""),
    cell("tight", first?.blame[0] ?? ""));
}

function select(run) {
  rows.forEach((row, i) => row.setAttribute("aria-current", runs[i] === run));
  view.show(run);
}

const [tone, headline, ...why] = verdict();
const subject = runs.length === 1 ? runs[0].name : count(runs.length, "recording");
document.title = `${headline} · diflo`;
byId("verdict").className = tone;
fill("subject", `diflo · ${subject} · model ${model.id}`);
fill("headline", headline);
fill("why", ...why);

const rows = runs.map(recordingRow);
fill("recording-rows", ...rows);
byId("recordings").hidden = runs.length === 1;
select(runs.find((run) => run.stops.length) ?? runs.find((run) => run.longHold) ?? runs[0]);
const opened = rows[runs.indexOf(view.run)];
opened.closest(".scroll").scrollTop = opened.offsetTop - 3 * opened.offsetHeight;

showFalseStops(model, runs);
showCalibration(model);
showTraining(model);
showProvenance(model);
