// Lists of named moments, each of which links to its place in the charts.

/** Undefined if none of `runs` holds the moment. */
function highlightPlace({ moment: { fromSeconds, toSeconds, channel }, run }, runs) {
  return run === null ? undefined : { run: runs[run], at: fromSeconds, until: toSeconds, channel };
}

function highlightRow(entry, runs) {
  const { recording, fromSeconds, toSeconds, channel, text } = entry.moment;
  const place = highlightPlace(entry, runs);
  const seconds = (toSeconds > fromSeconds ? `${fromSeconds.toFixed(2)} to ` : "") + moment(toSeconds);
  return linkRow("",
    cell("tight", place ? linkTo(place, "", seconds) : seconds),
    cell("wide", recording),
    cell(channel ? "wide" : "", channel ?? ""),
    cell("wide", text));
}

function showHighlights(lists, runs) {
  fill("highlights", ...lists.map(({ heading, entries }) => {
    const section = byId("highlight-list").content.cloneNode(true);
    section.querySelector("h2").append(heading);
    entries.forEach((entry) => section.querySelector("tbody").append(highlightRow(entry, runs)));
    return section;
  }));
}

