// Elements and numbers. Strings become text nodes, so no name is ever read as markup.

const byId = (id) => document.getElementById(id);

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const fill = (id, ...children) => byId(id).replaceChildren(...children);
const cell = (className, ...children) => element("td", { className }, ...children);

/** As `fill`, for more rows than a call can take as arguments. */
function fillWith(id, rows) {
  fill(id);
  for (const row of rows) byId(id).append(row);
}

/** One row of a `.bars` grid. Each share of the track, from 0 to 1, has a shade of its own. */
function barRow(label, shares, value) {
  const parts = shares.map((share) => element("span", { style: `width: ${100 * share}%` }));
  return [
    element("span", {}, label),
    element("span", { className: "track" }, ...parts),
    element("span", {}, value),
  ];
}

function number(value, digits = 3) {
  const rounded = Number(value.toPrecision(digits));
  const size = Math.abs(rounded);
  return size >= 1e7 || (size > 0 && size < 1e-4) ? rounded.toExponential() : String(rounded);
}

const moment = (seconds) => `${seconds.toFixed(2)} s`;
const count = (n, noun) => `${n} ${noun}${n === 1 ? "" : "s"}`;
const clamp = (value, least, most) => Math.max(least, Math.min(most, value));
const sum = (values) => values.reduce((total, value) => total + value, 0);

/** The least and the greatest of more values than a call can take as arguments. Of none, [0, 0]. */
const extremes = (values) =>
  [Math.min, Math.max].map((pick) => values.reduce((best, value) => pick(best, value), values[0] ?? 0));

function duration(seconds) {
  if (seconds < 120) return `${number(seconds)} s`;
  return seconds < 7200 ? `${number(seconds / 60)} min` : `${number(seconds / 3600)} h`;
}

