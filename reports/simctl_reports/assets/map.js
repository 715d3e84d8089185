// Draws the chunks of one dimension from above, and lists the differing sections of the chosen chunk.
"use strict";

const dimensions = [...new Set(detail.chunks.map((chunk) => chunk.dimension))];
const isSameChunk = (a, b) => a.dimension === b.dimension && a.x === b.x && a.z === b.z;
const isDifferent = (chunk) => chunk.differ > 0 || chunk.layers.length > 0;
const sectionOf = (chunk, y) =>
  detail.sections.find((section) => isSameChunk(section, chunk) && section.y === y);

// Maps chunk coordinates along one axis to cells of the map, and also returns the number of cells.
// A gap between coordinates shrinks to one cell, so that areas that are far apart still fit.
function mapCellsOf(coordinates) {
  const cells = new Map();
  let next = 0;
  for (const coordinate of [...new Set(coordinates)].sort((a, b) => a - b)) {
    if (cells.size && !cells.has(coordinate - 1)) next++;
    cells.set(coordinate, next++);
  }
  return [cells, next];
}

function describe(chunk) {
  if (!isDifferent(chunk)) return "nothing differs";
  if (chunk.layers.includes("chunk")) return "only one side has it";
  const others = chunk.layers.filter((layer) => layer !== "blocks" || !chunk.differ);
  const blocks = chunk.differ ? [plural(chunk.differ, "block")] : [];
  return [...blocks, ...others].join(", ").replaceAll("_", " ");
}

function drawMap(chosen) {
  const chunks = detail.chunks.filter((chunk) => chunk.dimension === chosen.dimension);
  const [columns, width] = mapCellsOf(chunks.map((chunk) => chunk.x));
  const [rows, height] = mapCellsOf(chunks.map((chunk) => chunk.z));
  const square = (chunk) => ({ x: columns.get(chunk.x), y: rows.get(chunk.z), width: 0.9, height: 0.9, rx: 0.1 });
  const most = Math.log1p(largest(chunks.map((chunk) => chunk.differ)));
  // Chunks that match cannot be clicked, so one path draws them all.
  const same = chunks
    .filter((chunk) => !isDifferent(chunk))
    .map((chunk) => `M${columns.get(chunk.x)} ${rows.get(chunk.z)}h.9v.9h-.9z`);
  const different = chunks.filter(isDifferent).map((chunk) => {
    const open = () => showChunk(chunk);
    const attributes = {
      ...square(chunk),
      class: `chunk ${chunk.differ || chunk.layers.includes("blocks") ? "differs" : "defect"}`,
      "fill-opacity": chunk.differ ? 0.2 + (0.8 * Math.log1p(chunk.differ)) / most : 0.7,
      role: "button",
      tabindex: 0,
      onclick: open,
      onkeydown: (event) => {
        if (event.key === "Enter") open();
      },
    };
    const sliced = detail.sections.some((section) => isSameChunk(section, chunk));
    const { x, y } = square(chunk);
    return [
      svg("rect", attributes, svg("title", {}, `Chunk ${chunk.x}, ${chunk.z}: ${describe(chunk)}`)),
      ...(sliced ? [svg("circle", { class: "sliced", cx: x + 0.45, cy: y + 0.45, r: 0.12 })] : []),
    ];
  });
  const side = Math.max(width, height, 5);
  byId("map").setAttribute("viewBox", `${(width - side - 0.1) / 2} 0 ${side} ${height}`);
  redraw("map", [
    svg("path", { class: "same", d: same.join("") }),
    ...different.flat(),
    svg("rect", { class: "cursor", ...square(chosen) }),
  ]);
}

function drawSections(chunk, chosenY) {
  const most = largest(chunk.sections.map(([, differ]) => differ));
  const choices = [...chunk.sections].sort(([a], [b]) => b - a).map(([y, differ]) =>
    button(
      y === chosenY,
      () => showChunk(chunk, y),
      html("span", {}, `y ${y * 16} to ${y * 16 + 15}`),
      html("i", { style: `width:${(100 * differ) / most}%` }),
      html("span", {}, differ ? formatted(differ) : ""),
    ),
  );
  redraw("sections", choices);
}

function whyNoSlices(chunk) {
  if (!chunk.differ) return "The result holds no differing block of this chunk.";
  return (
    `The result holds the blocks of ${plural(detail.sections.length, "section")} only, in the chunks with a dot. ` +
    `For this one, run the command again with --area ${chunk.x},${chunk.z}:${chunk.x},${chunk.z}`
  );
}

// Selects a chunk. The section `y`, and the block `at` within that section, are optional.
function showChunk(chunk, y, at) {
  y ??= detail.sections.find((section) => isSameChunk(section, chunk))?.y;
  const tabs = dimensions.map((name) =>
    button(name === chunk.dimension, () => showDimension(name), shortName(name)),
  );
  redraw("dimensions", tabs);
  redraw("chunk", [`Chunk ${chunk.x}, ${chunk.z} `, html("span", { class: "dim" }, describe(chunk))]);
  drawMap(chunk);
  drawSections(chunk, y);
  const section = sectionOf(chunk, y);
  if (section) showSection(section, at);
  else showNoSection(whyNoSlices(chunk));
}

function showDimension(name) {
  const chunks = detail.chunks.filter((chunk) => chunk.dimension === name);
  showChunk(chunks.find((chunk) => chunk.differ) ?? chunks.find(isDifferent) ?? chunks[0]);
}

// Selects the block at a world position. Returns false if the result does not hold that block.
function showBlock(dimension, position) {
  const [x, y, z] = position.map((coordinate) => coordinate >> 4);
  const chunk = detail.chunks.find((each) => isSameChunk(each, { dimension, x, z }));
  if (!chunk || !sectionOf(chunk, y)) return false;
  showChunk(chunk, y, position.map((coordinate) => coordinate & 15));
  return true;
}

// Selects the block that the URL names as #DIMENSION@X,Y,Z. Returns false if it cannot.
function showLinkedBlock() {
  const [name, position = ""] = location.hash.slice(1).split("@");
  if (!/^(-?\d+,){2}-?\d+$/.test(position)) return false;
  const dimension = dimensions.find((each) => encodeURI(each) === name);
  return showBlock(dimension, position.split(",").map(Number));
}

// The page opens at the block in the URL, or else at the first difference whose block the result
// holds, or else at a dimension that differs.
function showFirstView() {
  if (showLinkedBlock()) return;
  for (const { dimension, position } of differences)
    if (position && showBlock(dimension, position)) return;
  showDimension((detail.chunks.find(isDifferent) ?? detail.chunks[0]).dimension);
}

addEventListener("hashchange", showLinkedBlock);
showFirstView();
