// Dragging on a chart of time. uPlot's own drag snaps to an edge once the pointer leaves the chart;
// these capture the pointer, and so follow it anywhere.

const LEAST_DRAG_PIXELS = 3;

/** Calls `move` and at last `end` with the pixels dragged since the press `down`. */
function followDrag(down, move, end = move) {
  const surface = down.currentTarget;
  const ended = new AbortController();
  const on = (type, listener) => surface.addEventListener(type, listener, { signal: ended.signal });
  surface.setPointerCapture(down.pointerId);
  on("pointermove", (event) => move(event.clientX - down.clientX));
  on("pointerup", (event) => {
    ended.abort();
    end(event.clientX - down.clientX);
  });
  on("pointercancel", () => {
    ended.abort();
    end(0);
  });
}

const pixelAt = (plot, event) => event.clientX - plot.over.getBoundingClientRect().left;
const secondsPerPixel = (plot) => plot.posToVal(1, "x") - plot.posToVal(0, "x");

function dragToZoom(plot, down, view) {
  const start = pixelAt(plot, down);
  const edges = (pixels) => [start, clamp(start + pixels, 0, plot.over.clientWidth)].sort((a, b) => a - b);
  const shade = (left, right) =>
    plot.setSelect({ left, width: right - left, top: 0, height: plot.over.clientHeight }, false);
  followDrag(down, (pixels) => shade(...edges(pixels)), (pixels) => {
    shade(0, 0);
    if (Math.abs(pixels) >= LEAST_DRAG_PIXELS) view.zoom(...edges(pixels).map((x) => plot.posToVal(x, "x")));
  });
}

function dragToPan(down, view, secondsPerPixelDragged) {
  const [from] = view.range;
  followDrag(down, (pixels) => view.panTo(from + pixels * secondsPerPixelDragged));
}

/** A drag zooms. With Shift it pans, as does a sideways scroll. */
function steerByChart(plot, view) {
  plot.over.onpointerdown = (down) => {
    if (down.button !== 0) return;
    if (down.shiftKey) dragToPan(down, view, -secondsPerPixel(plot));
    else dragToZoom(plot, down, view);
  };
  plot.over.addEventListener("wheel", (event) => {
    const pixels = event.shiftKey ? event.deltaX || event.deltaY : event.deltaX;
    if (!event.shiftKey && Math.abs(pixels) <= Math.abs(event.deltaY)) return;
    event.preventDefault();
    view.panTo(view.range[0] + pixels * secondsPerPixel(plot));
  }, { passive: false });
  plot.over.ondblclick = () => view.showAll();
}

/** A drag that starts on the box pans it, and any other zooms. */
function steerByOverview(plot, view) {
  const isOnBox = (event) => {
    const [left, right] = view.range.map((seconds) => plot.valToPos(seconds, "x"));
    const x = pixelAt(plot, event);
    return !view.showsAll() && x >= left - 2 * LEAST_DRAG_PIXELS && x <= right + 2 * LEAST_DRAG_PIXELS;
  };
  plot.over.onpointerdown = (down) => {
    if (down.button !== 0) return;
    if (isOnBox(down)) dragToPan(down, view, secondsPerPixel(plot));
    else dragToZoom(plot, down, view);
  };
  plot.over.onpointermove = (event) => (plot.over.style.cursor = isOnBox(event) ? "grab" : "");
  plot.over.ondblclick = () => view.showAll();
}

