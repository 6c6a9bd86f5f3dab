// The top of the page: whether, when and why the robot stopped.

const REASONS = new Map([
  ["extrapolation", "outside what the model knows"],
  ["stale_input", "an input fell silent"],
  ["invalid_input", "an input was not valid"],
  ["clock", "the stamps went wrong"],
  ["internal_error", "the model failed"],
]);

/** A sentence for each reason among the stops besides `main`. */
function otherStops(run, main) {
  const others = run.stops.filter((stop) => stop !== main);
  return [...new Set(others.map((stop) => stop.reason))].flatMap((reason) => {
    const alike = others.filter((stop) => stop.reason === reason);
    const what = count(alike.length, `${reason === main.reason ? "more " : ""}${reason} stop`);
    return [` Also ${what}, ${alike.length > 1 ? "the first " : ""}at `, stopLink(run, alike[0]), "."];
  });
}

function stopVerdict(runs) {
  const [run] = runs;
  const stop = mainStop(run);
  const what = `at ${moment(stop.from)}: ${REASONS.get(stop.reason) ?? stop.reason}`;
  const suspects = stop.suspects.length ? ["Look at ", ...suspectLinks(run, stop)] : [];
  // Under a headline that gives the reason, the detail need not begin with it again.
  const detail = runs.length === 1 ? stop.detail.replace(/^outside [^:]*\): /, "") : stop.detail;
  const cause = [`${detail}. `, ...suspects, ...otherStops(run, stop)];
  const stopped = runs.filter(({ stops }) => stops.length).length;
  return runs.length === 1
    ? { tone: "stop", headline: `Stopped ${what}`, why: cause }
    : {
      tone: "stop",
      headline: `Stopped in ${stopped} of ${runs.length} recordings`,
      why: ["The worst is ", linkTo({ run, at: stop.from }, "", run.name), ` at ${moment(stop.from)}: `, ...cause],
    };
}

/** `runs` begin with the worst. */
function verdictOn(runs) {
  const [worst] = runs;
  const watched = duration(watchedSeconds(runs));
  if (worst.stops.length) return stopVerdict(runs);
  if (worst.longHold) {
    const { from, until, detail } = worst.longHold;
    return {
      tone: "hold",
      headline: `Held, and not watched, for the first ${duration(until - from)}`,
      why: [`${runs.length > 1 ? `In ${worst.name}: ` : ""}${detail}. No stop in the ${watched} watched.`],
    };
  }
  const peak = `The risk peaked at ${number(worst.peakRisk, 2)}`;
  if (runs.every((run) => run.uses.length)) {
    return {
      tone: "neutral",
      headline: `No stop in ${watched} of the model's own data`,
      why: [`${peak}. The model was trained or calibrated on this, so it is no test: replay other runs.`],
    };
  }
  return { tone: "clear", headline: `No stop in ${watched}`, why: [`${peak}, and the robot stops above 1.`] };
}

function showVerdict({ model, failures, headline: given }, runs) {
  const { tone, headline, why } = verdictOn(runs);
  const unseen = failures.length ? `; ${count(failures.length, "recording")} could not be replayed` : "";
  const subject = runs.length === 1 ? runs[0].name : count(runs.length, "recording");
  byId("verdict").className = failures.length && tone !== "stop" ? "hold" : tone;
  fill("subject", `diflo · ${subject} · model ${model.id}`);
  fill("headline", given ?? headline + unseen);
  fill("why", given === null ? "" : element("b", {}, `${headline}${unseen}. `), ...why);
  document.title = `${byId("headline").textContent} · diflo`;
  byId("failures").hidden = failures.length === 0;
  fillWith("failure-rows", failures.map((error) => element("tr", {}, cell("", error))));
}

