// A drawing from above, in metres. It is SVG, so its scales stay equal at any width and on paper.

function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  Object.entries(attributes).forEach(([name, value]) => made.setAttribute(name, value));
  made.append(...children);
  return made;
}

class Plan {
  /** The plotting area, in the units of the viewBox. */
  static BOX = { x: 54, y: 4, width: 280, height: 200 };

  /** A robot at rest would otherwise fill the drawing with its noise. */
  static LEAST_METRES = 0.2;

  static LABEL_ROOM = 48;

  /** Frames `positions`, each [x, y], and clears what `svg` showed before. */
  constructor(svg, positions) {
    const { x, y, width, height } = Plan.BOX;
    const [xs, ys] = [0, 1].map((along) => extremes(positions.map((position) => position[along])));
    const fit = ([low, high], room) => room / (1.15 * Math.max(high - low, Plan.LEAST_METRES));
    this.scale = Math.min(fit(xs, width), fit(ys, height));
    this.centre = [sum(xs) / 2, sum(ys) / 2];
    // An inner svg clips what leaves the area.
    this.area = shape("svg", { ...Plan.BOX, viewBox: `${x} ${y} ${width} ${height}` });
    svg.setAttribute("viewBox", `0 0 ${x + width + 20} ${y + height + 20}`);
    svg.replaceChildren(...this.grid(), shape("rect", { ...Plan.BOX, class: "grid" }), this.area);
  }

  /** Returns the element. */
  line(className, positions) {
    const points = positions.map((position) => this.place(position)).join(" ");
    return this.area.appendChild(shape("polyline", { class: className, points }));
  }

  dot(className, position) {
    const [cx, cy] = this.place(position);
    return this.area.appendChild(shape("circle", { class: className, cx, cy, r: 3 }));
  }

  place([xMetres, yMetres]) {
    const { x, y, width, height } = Plan.BOX;
    return [
      x + width / 2 + this.scale * (xMetres - this.centre[0]),
      y + height / 2 - this.scale * (yMetres - this.centre[1]),
    ].map((units) => Math.round(10 * clamp(units, -1e6, 1e6)) / 10);
  }

  /** Squares of 1, 2 or 5 times a power of ten. */
  grid() {
    const { x, y, width, height } = Plan.BOX;
    const least = Plan.LABEL_ROOM / this.scale;
    const step = [1, 2, 5, 10].map((f) => f * 10 ** Math.floor(Math.log10(least))).find((metres) => metres >= least);
    const ticks = (centre, room) => {
      const [first, last] = [-1, 1].map((side) => (centre + (side * room) / 2 / this.scale) / step);
      return Array.from({ length: Math.floor(last) - Math.ceil(first) + 1 }, (_, i) => (Math.ceil(first) + i) * step);
    };
    const tick = (metres, d, at) => [shape("path", { class: "grid", d }), shape("text", at, `${number(metres, 9)} m`)];
    return [
      ...ticks(this.centre[0], width).flatMap((metres) => {
        const [left] = this.place([metres, 0]);
        return tick(metres, `M${left} ${y}v${height}`, { class: "x", x: left, y: y + height + 15 });
      }),
      ...ticks(this.centre[1], height).flatMap((metres) => {
        const [, top] = this.place([0, metres]);
        return tick(metres, `M${x} ${top}h${width}`, { class: "y", x: x - 5, y: top + 4 });
      }),
    ];
  }
}

