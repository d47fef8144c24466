// Puts names beside the map's marks. Only the browser knows the room and the colours that they have.
// This is the body of a Bokeh callback, which is given `plot`, `dots` and `labels`.

const MOST_NAMES = 24;
const CROWD = 60; // marks
const LINE_HEIGHT = 16;
const GAP = 3;

// A box is its centre, its width and its height.
const distance = ([x0, y0, w0, h0], [x1, y1, w1, h1]) =>
  Math.hypot(
    Math.max(0, Math.abs(x0 - x1) - (w0 + w1) / 2),
    Math.max(0, Math.abs(y0 - y1) - (h0 + h1) / 2),
  );

function placeNames() {
  const { x, y, name, rank, size, halo, ring } = dots.data;
  const { x_range, y_range, inner_width, inner_height } = plot;
  const marks = [...x].map((_, row) => {
    const extent = Math.max(size[row], ring[row], halo[row] * 0.85);
    const left = ((x[row] - x_range.start) / (x_range.end - x_range.start)) * inner_width;
    const top = ((y_range.end - y[row]) / (y_range.end - y_range.start)) * inner_height;
    return [left, top, extent, extent];
  });
  const isInside = ([left, top, width, height]) =>
    Math.min(left, inner_width - left) >= width / 2 && Math.min(top, inner_height - top) >= height / 2;
  const ruler = document.createElement("canvas").getContext("2d");
  ruler.font = "11px Inter, system-ui, sans-serif";
  const taken = [];

  function room(row, text) {
    const [left, top, extent] = marks[row];
    const lines = text.split("\n");
    const width = Math.max(...lines.map((line) => ruler.measureText(line).width)) + 8;
    const height = lines.length * LINE_HEIGHT + 4;
    const [across, down] = [(width + extent) / 2 + GAP, (height + extent) / 2 + GAP];
    const sides = [[0, down], [0, -down], [across, 0], [-across, 0]];
    for (const aside of [1, -1]) sides.push([(aside * width) / 3, down], [(aside * width) / 3, -down]);
    // A name keeps clear of other marks, so that it is plain whose it is. In a crowd it can't.
    const others = x.length > CROWD && taken.length < 6 ? [] : marks.filter((_, at) => at !== row);
    return sides
      .map(([right, below]) => [left + right, top + below, width, height])
      .filter((box) => isInside(box) && taken.every((other) => distance(box, other) > GAP))
      .find((box) => others.every((other) => distance(box, other) > 3 * GAP));
  }

  // A canvas can't use the page's CSS, so the colours are read from it.
  const paper = getComputedStyle(document.body).backgroundColor;
  const ink = Number(paper.match(/\d+/)) < 128 ? "#ecebf5" : "#1c1b29";
  const shown = { x: [], y: [], name: [], right: [], below: [], ink: [], paper: [] };
  const named = new Set();
  const numberOf = (row) => name[row].split(".")[0];
  for (const textOf of x.length > CROWD ? [(row) => name[row]] : [(row) => name[row], numberOf]) {
    for (const row of rank) {
      if (taken.length >= MOST_NAMES && textOf !== numberOf) break;
      const box = !named.has(row) && isInside([...marks[row].slice(0, 2), 0, 0]) && room(row, textOf(row));
      if (!box) continue;
      const offsets = [box[0] - marks[row][0], box[1] - marks[row][1]];
      const values = [x[row], y[row], textOf(row), ...offsets, ink, paper];
      Object.values(shown).forEach((column, index) => column.push(values[index]));
      taken.push(box);
      named.add(row);
    }
  }
  labels.data = shown;
}

if (!plot.followsTheme) addEventListener("zenbrain-theme", placeNames);
plot.followsTheme = true;
placeNames();
