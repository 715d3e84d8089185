// Draws one 16 by 16 slice of a section, with the expected blocks beside the actual ones.
"use strict";

const AXES = ["x", "y", "z"];
// For each axis that a slice can hold fixed, the two axes that run across and down the picture.
const PLANES = [[2, 1], [0, 2], [0, 1]];
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const AIR = /^minecraft:(cave_|void_)?air$/;

// The slice that is shown: its section, the index of the axis that it holds fixed, and the selected
// block's position in the section. The slice passes through that block.
const slice = { section: null, axis: 1, at: [0, 0, 0] };

// Decodes run-length encoded blocks into one palette index for each block.
const expanded = (runs) => runs.flatMap((value, i) => (i % 2 ? Array(value).fill(runs[i - 1]) : []));
const indexOf = ([x, y, z]) => y * 256 + z * 16 + x;
const cellOf = (index) => [index & 15, index >> 8, (index >> 4) & 15];
const originOf = (section) => [section.x * 16, section.y * 16, section.z * 16];
const differsAt = (section, index) => section.expected[index] !== section.actual[index];
const differing = (section) => range(4096).filter((index) => differsAt(section, index));

// Converts a row of the picture to a coordinate, or back. In a vertical slice, y runs up the picture.
const flipped = (row) => (slice.axis === 1 ? row : 15 - row);

// The position in the section of the block at that column and row of the picture.
function cellAt(column, row) {
  const [across, down] = PLANES[slice.axis];
  return Object.assign([...slice.at], { [across]: column, [down]: flipped(row) });
}

// The column and row of the selected block.
function cursor() {
  const [across, down] = PLANES[slice.axis];
  return [slice.at[across], flipped(slice.at[down])];
}

// Selects a block, and puts its position in the URL so that the view can be shared.
function moveTo(at) {
  slice.at = at;
  drawSlice();
  const position = originOf(slice.section).map((origin, axis) => origin + at[axis]);
  history.replaceState(null, "", `#${encodeURI(slice.section.dimension)}@${position}`);
}

const blockOf = (state) => shortName(state).split("[")[0];
const colourOf = (state) => slice.section.colours[state];

// Returns a CSS colour for each state of the palette. Different blocks that share a map colour, as
// water and kelp do, get lighter and darker shades of it.
function shadesOf({ palette, colours }) {
  return palette.map((state, i) => {
    const sharing = new Set(palette.filter((_, other) => colours[other] === colours[i]).map(blockOf));
    const rank = [...sharing].indexOf(blockOf(state));
    const tint = `${rank % 2 ? "white" : "black"} ${Math.min(70, 22 * Math.ceil(rank / 2))}%`;
    return AIR.test(state) ? "var(--air)" : `color-mix(in srgb, ${colours[i]}, ${tint})`;
  });
}

// Returns an SVG path of the edges between the cells that differ and those that do not.
function outline() {
  const differs = (column, row) =>
    column >= 0 && column < 16 && row >= 0 && row < 16 &&
    differsAt(slice.section, indexOf(cellAt(column, row)));
  let path = "";
  for (const column of range(17))
    for (const row of range(17)) {
      if (differs(column, row) !== differs(column - 1, row)) path += `M${column} ${row}v1`;
      if (differs(column, row) !== differs(column, row - 1)) path += `M${column} ${row}h1`;
    }
  return path;
}

function drawSide(side) {
  const { section } = slice;
  const cells = range(256).map((i) => {
    const at = cellAt(i & 15, i >> 4);
    const state = section[side][indexOf(at)];
    const kind = differsAt(section, indexOf(at)) ? "cell changed" : "cell";
    return svg(
      "rect",
      { class: kind, x: i & 15, y: i >> 4, width: 1, height: 1, style: `fill:${colourOf(state)}`, onclick: () => moveTo(at) },
      svg("title", {}, section.palette[state]),
    );
  });
  const [x, y] = cursor();
  const d = outline();
  redraw(side, [
    ...cells,
    svg("path", { class: "lines", d: range(17).map((i) => `M${i} 0v16M0 ${i}h16`).join("") }),
    svg("path", { class: "halo", d }),
    svg("path", { class: "outline", d }),
    svg("rect", { class: "halo", x, y, width: 1, height: 1 }),
    svg("rect", { class: "cursor", x, y, width: 1, height: 1 }),
  ]);
}

// Writes out the selected block's state on one side. The block's name is highlighted if the other
// side has a different block; otherwise the properties that differ are highlighted.
function drawState(side, otherSide) {
  const partsOf = (name) => slice.section.palette[slice.section[name][indexOf(slice.at)]].split(/([[\],])/);
  const others = partsOf(otherSide);
  const parts = partsOf(side);
  const isNew = (part, i) => !others.includes(part) && (i === 0 || parts[0] === others[0]);
  redraw(`${side}-state`, parts.flatMap((part, i) => [isNew(part, i) ? html("mark", {}, part) : part, html("wbr", {})]));
}

// Draws a button for each of the 16 parallel slices, with a bar for its number of differing blocks.
function drawLayers() {
  const layers = range(16).map(() => []);
  for (const index of differing(slice.section)) layers[cellOf(index)[slice.axis]].push(index);
  const most = largest(layers.map((layer) => layer.length));
  const choices = layers.map((layer, i) => {
    const at = layer.length ? cellOf(layer[0]) : Object.assign([...slice.at], { [slice.axis]: i });
    const coordinate = originOf(slice.section)[slice.axis] + i;
    const height = layer.length ? 3 + (21 * layer.length) / most : 0;
    const choice = button(i === slice.at[slice.axis], () => moveTo(at), html("i", { style: `height:${height}px` }), `${coordinate}`);
    choice.title = `${AXES[slice.axis]} = ${coordinate}; differing: ${plural(layer.length, "block")}`;
    return choice;
  });
  redraw("layers", choices);
}

// Draws the legend of the blocks in this slice.
function drawPalette() {
  const { section } = slice;
  const kinds = new Map();
  for (const index of range(256).map((i) => indexOf(cellAt(i & 15, i >> 4))))
    for (const state of [section.expected[index], section.actual[index]])
      kinds.set(blockOf(section.palette[state]), colourOf(state));
  redraw("palette", [...kinds].map(([name, colour]) => html("span", {}, html("i", { style: `background:${colour}` }), name)));
}

function drawSlice() {
  const position = originOf(slice.section).map((origin, axis) => origin + slice.at[axis]);
  const differs = differsAt(slice.section, indexOf(slice.at));
  byId("block").textContent = `Block ${position.join(", ")}`;
  byId("block-verdict").textContent = differs ? "differs" : "match";
  byId("block-verdict").className = `badge ${differs ? "differs" : "match"}`;
  const chooseAxis = (axis) => {
    slice.axis = axis;
    drawSlice();
  };
  redraw("axes", AXES.map((name, axis) => button(axis === slice.axis, () => chooseAxis(axis), `${name} = ${position[axis]}`)));
  drawSide("expected");
  drawSide("actual");
  drawState("expected", "actual");
  drawState("actual", "expected");
  drawLayers();
  drawPalette();
}

// Chooses the axis whose slice through a block shows the most kinds of block. The axes are tried in
// the order y, z, x, and a later one wins only if it shows at least two more kinds.
function mostVariedAxis(at) {
  const { palette, actual, expected } = slice.section;
  const variety = (axis) => {
    const cells = range(4096).filter((index) => cellOf(index)[axis] === at[axis]);
    return new Set(cells.flatMap((index) => [expected[index], actual[index]]).map((state) => blockOf(palette[state]))).size;
  };
  return [1, 2, 0].reduce((best, axis) => (variety(axis) > variety(best) + 1 ? axis : best));
}

// Shows a section with the block `at` selected, or by default the first block that differs.
function showSection(section, at) {
  byId("slices").hidden = byId("axes").hidden = false;
  byId("no-slices").hidden = true;
  byId("section").textContent = `Section ${section.y} of chunk ${section.x}, ${section.z}`;
  const [expected, actual] = [section.expected, section.actual].map(expanded);
  slice.section = { ...section, expected, actual, colours: shadesOf(section) };
  at ??= cellOf(differing(slice.section)[0] ?? 0);
  slice.axis = mostVariedAxis(at);
  moveTo(at);
}

function showNoSection(reason) {
  byId("slices").hidden = byId("axes").hidden = true;
  byId("no-slices").hidden = false;
  byId("no-slices").textContent = reason;
  byId("section").textContent = "Slices";
}

byId("next-block").addEventListener("click", () => {
  const all = differing(slice.section);
  moveTo(cellOf(all.find((index) => index > indexOf(slice.at)) ?? all[0] ?? 0));
});

for (const side of ["expected", "actual"])
  byId(side).addEventListener("keydown", (event) => {
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    const moved = cursor().map((value, i) => Math.min(15, Math.max(0, value + ARROWS[event.key][i])));
    moveTo(cellAt(...moved));
  });
