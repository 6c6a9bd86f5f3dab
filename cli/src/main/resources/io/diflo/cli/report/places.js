// Places in the charts, as addresses: #recording=NAME&at=SECONDS&until=SECONDS&channel=NAME.
// A place is { run, at, until, channel }, and all but the run may be left out.

function addressOf({ run, ...within }) {
  const given = Object.entries(within).filter(([, value]) => value !== undefined && value !== null);
  return `#${new URLSearchParams([["recording", run.name], ...given])}`;
}

/** Undefined unless the address has a place in one of `runs`. With one run, its name may be left out. */
function placeIn(address, runs) {
  const fields = new URLSearchParams(address.slice(1));
  const seconds = (key) => [parseFloat(fields.get(key))].find(Number.isFinite);
  const unnamed = runs.length === 1 && (fields.has("at") || fields.has("channel")) ? runs[0] : undefined;
  const run = fields.has("recording") ? runs.find(({ name }) => name === fields.get("recording")) : unnamed;
  return run && { run, at: seconds("at"), until: seconds("until"), channel: fields.get("channel") ?? undefined };
}

/** A link to `place`. It is followed by an event, since a browser ignores a link to where it already is. */
function linkTo(place, className, label) {
  const onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    history.replaceState(null, "", addressOf(place));
    dispatchEvent(new CustomEvent("place", { detail: place }));
  };
  return element("a", { href: addressOf(place), className, onclick }, label);
}

/** A table row, all of which follows its first link. */
function linkRow(className, ...cells) {
  const row = element("tr", { className }, ...cells);
  const link = row.querySelector("a");
  row.classList.toggle("leads", link !== null);
  row.onclick = ({ target }) => {
    if (!target.closest("a") && getSelection().isCollapsed) link?.click();
  };
  return row;
}

