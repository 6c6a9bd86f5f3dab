// Puts the page together, and opens it on the place that matters most.

const data = JSON.parse(byId("data").textContent);
const { model, runs, highlights } = data;
const worstFirst = data.worstFirst.map((index) => runs[index]);

showVerdict(data, worstFirst);
showHighlights(highlights, runs);
const table = new RecordingTable(worstFirst);
const view = new RecordingView(model);

function show(place) {
  table.markCurrent(place.run);
  view.go(place);
}

function visit(place) {
  if (!place) return;
  show(place);
  const target = place.channel && place.run.traces.channels.length ? "channel-part" : "risk";
  byId(target).scrollIntoView({ block: "nearest" });
}

const highlighted = highlights.flatMap(({ entries }) => entries).map((entry) => highlightPlace(entry, runs));
show(placeIn(location.hash, runs) ?? highlighted.find(Boolean) ?? { run: worstFirst[0] });
addEventListener("place", ({ detail }) => visit(detail));
addEventListener("hashchange", () => visit(placeIn(location.hash, runs)));

showFalseStops(model, runs);
showStopRule(model);
showCalibration(model);
showTraining(model);
showProvenance(model);

// A browser lays out and prints without running observers, so the charts must fit paper beforehand.
for (const [type, onPaper] of [["beforeprint", true], ["afterprint", false]]) {
  addEventListener(type, () => {
    document.body.classList.toggle("paper", onPaper);
    fitCharts();
    view.paths.follow(undefined);
  });
}
