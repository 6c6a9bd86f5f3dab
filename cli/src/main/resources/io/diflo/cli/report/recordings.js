// The table of all recordings. It starts with the worst, and sorts by any column.

/** The folder that all `names` are in, with its slash, or "". */
function commonFolder(names) {
  const folders = names[0].split("/").slice(0, -1);
  const prefixes = folders.map((_, i) => `${folders.slice(0, i + 1).join("/")}/`);
  return prefixes.findLast((prefix) => names.every((name) => name.startsWith(prefix) && name !== prefix)) ?? "";
}

class RecordingTable {
  /** A column's `key` is undefined for an empty cell, which sorts last either way. */
  static COLUMNS = [
    { title: "Recording", key: (run) => run.name, firstOrder: "ascending" },
    { title: "Watched", key: (run) => run.watched, firstOrder: "descending" },
    { title: "Peak risk", key: (run) => run.peakRisk, firstOrder: "descending" },
    { title: "Stops", key: (run) => run.stops.length, firstOrder: "descending" },
    { title: "Main stop", key: (run) => mainStop(run)?.from, firstOrder: "ascending" },
    { title: "Look at", key: (run) => mainStop(run)?.suspects[0], firstOrder: "ascending" },
  ];

  constructor(worstFirst) {
    const folder = commonFolder(worstFirst.map((run) => run.name));
    this.rows = new Map(worstFirst.map((run) => [run, this.row(run, run.name.slice(folder.length))]));
    this.headers = RecordingTable.COLUMNS.map((column, i) =>
      element("th", {}, element("button", { onclick: () => this.sortBy(i) }, column.title)));
    byId("recordings").hidden = worstFirst.length === 1;
    byId("recordings").classList.toggle("no-stops", !worstFirst.some(mainStop));
    fill("recording-folder", folder && `in ${folder}`);
    fill("recording-columns", ...this.headers);
    fillWith("recording-rows", this.rows.values());
  }

  row(run, label) {
    const stop = mainStop(run);
    const use = run.uses.length ? ` used in ${run.uses.join(" and ").toLowerCase()}` : "";
    return linkRow(stop ? toneOf(stop) : run.longHold ? "hold" : "clear",
      cell("wide", linkTo({ run }, "", label), element("span", { className: "note" }, use)),
      cell("tight", duration(run.watched)),
      cell("tight", number(run.peakRisk)),
      cell("words toned", `${run.stops.length || "none"}${run.longHold ? ", long hold at the start" : ""}`),
      cell("words", stop ? `${moment(stop.from)}, ${stop.reason}` : ""),
      cell(stop ? "wide" : "", stop?.suspects[0] ?? ""));
  }

  sortBy(index) {
    const { key, firstOrder } = RecordingTable.COLUMNS[index];
    const reversed = { ascending: "descending", descending: "ascending" };
    const order = reversed[this.headers[index].ariaSort] ?? firstOrder;
    this.headers.forEach((header, i) => (header.ariaSort = i === index ? order : null));
    const collator = new Intl.Collator("en", { numeric: true });
    const compare = (a, b) => {
      if (a === undefined || b === undefined) return (a === undefined) - (b === undefined);
      return (order === "ascending" ? 1 : -1) * (typeof a === "string" ? collator.compare(a, b) : a - b);
    };
    const runs = [...this.rows.keys()].sort((a, b) => compare(key(a), key(b)));
    fillWith("recording-rows", runs.map((run) => this.rows.get(run)));
    byId("recording-rows").closest(".scroll").scrollTop = 0;
  }

  markCurrent(current) {
    this.rows.forEach((row, run) => (row.ariaCurrent = run === current));
  }
}

