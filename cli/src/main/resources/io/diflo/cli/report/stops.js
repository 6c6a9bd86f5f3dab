// The stops of one recording: their table, the channels that they blame, and their marks on a chart.

const isNovel = (stop) => stop.reason === "extrapolation";
const toneOf = (stop) => (stop.latched ? "stop" : "hold");
const holdsOf = (run) => (run.longHold ? [run.longHold, ...run.stops] : run.stops);

/** The stop that matters most. An input stop ends by itself, and must not hide one that latches. */
const mainStop = (run) => run.stops.find((stop) => stop.latched) ?? run.stops[0];

const stopLink = (run, stop) => linkTo({ run, at: stop.from }, "", moment(stop.from));

/** Links that show each of a stop's suspects at that stop. */
const suspectLinks = (run, stop) =>
  stop.suspects.map((channel) => linkTo({ run, at: stop.from, channel }, "chip", channel));

function listStops(run) {
  fillWith("stop-rows", run.stops.map((stop) =>
    linkRow(toneOf(stop),
      cell("tight", stopLink(run, stop)),
      cell("tight", stop.until < run.end ? duration(stop.until - stop.from) : "the rest"),
      cell("tight toned", stop.reason),
      cell("wide", element("div", {}, stop.detail), ...suspectLinks(run, stop)))));
}

function listBlame(run) {
  const blames = run.stops.map((stop) => stop.suspects).filter((blame) => blame.length);
  const ranks = (name) => blames.map((blame) => blame.indexOf(name)).filter((rank) => rank >= 0);
  const weight = (name) => sum(ranks(name).map((rank) => 1 / (1 + rank)));
  const suspects = [...new Set(blames.flat())].sort((a, b) => weight(b) - weight(a)).slice(0, 8);
  const rows = suspects.flatMap((channel) => {
    const named = ranks(channel).length;
    const first = ranks(channel).filter((rank) => rank === 0).length;
    const shares = [first / blames.length, (named - first) / blames.length];
    return barRow(linkTo({ run, channel }, "", channel), shares, `${named} of ${blames.length}`);
  });
  fill("blame", ...(rows.length ? rows : ["No stop names a channel."]));
}

function drawHolds(plot, holds) {
  for (const tone of ["hold", "stop"]) {
    drawSpans(plot, holds.filter((stop) => toneOf(stop) === tone), tone);
  }
}

/** Names the holds in view, as many as have room. */
function drawReasons(plot, holds) {
  overlay(plot, (ctx, x, y, box) => {
    let free = box.left;
    for (const stop of holds.filter(({ from }) => from <= plot.scales.x.max)) {
      if (x(stop.from) < free) continue;
      const label = `${stop.reason}, ${moment(stop.from)}`;
      const width = ctx.measureText(label).width + 12;
      const left = Math.min(x(stop.from), box.left + box.width - width);
      if (left < free) continue;
      ctx.fillStyle = color(toneOf(stop));
      haloedText(ctx, label, left + 6, box.top + box.height - 3);
      free = left + width;
    }
  });
}

