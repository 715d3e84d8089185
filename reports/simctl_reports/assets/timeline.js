// Draws a bar for each tick in which something changed. When two runs are compared, the expected run
// is above the axis and the actual run is below it.
"use strict";

const { ticks } = detail;
const isCompared = ticks[0].expected !== null;
const failedTicks = [...new Set(differences.map((each) => each.tick))].filter((tick) => tick !== null);
const tickCount = largest([...ticks.map((each) => each.tick), ...failedTicks]) + 1;
const PLOT = { top: 20, height: 110 };
let chosenTick = 0;

const percent = (tick) => `${(100 * tick) / tickCount}%`;
const axisY = PLOT.top + (isCompared ? PLOT.height / 2 : PLOT.height);

function barsOf(record, i, most) {
  const length = (count) => Math.max(2, (axisY - PLOT.top) * Math.sqrt(count / most));
  const bar = (y, height) =>
    svg("rect", { class: "bar", x: percent(record.tick + 0.1), width: percent(0.8), y, height });
  const above = length(record.expected ?? record.actual);
  return svg(
    "g",
    { class: record.differs ? "tick differs" : "tick", onclick: () => showTick(i) },
    svg("title", {}, `Tick ${record.tick}`),
    svg("rect", { class: "column", x: percent(record.tick), width: percent(1), y: PLOT.top, height: PLOT.height }),
    bar(axisY - above - 1, above),
    ...(isCompared ? [bar(axisY + 1, length(record.actual))] : []),
  );
}

// Labels the axis at a round step that gives at most 12 labels.
function tickLabels() {
  const power = 10 ** Math.max(0, Math.floor(Math.log10(tickCount / 12)));
  const step = [1, 2, 5, 10].find((each) => tickCount / (each * power) <= 12) * power;
  return range(Math.ceil(tickCount / step)).map((i) =>
    svg("text", { x: percent(i * step + 0.5), y: PLOT.top + PLOT.height + 18, "text-anchor": "middle" }, formatted(i * step)),
  );
}

function drawTimeline() {
  const most = largest(ticks.map((each) => Math.max(each.expected, each.actual)));
  const side = (name, y) => svg("text", { x: -8, y, "text-anchor": "end" }, name);
  const flags = failedTicks.map((tick) =>
    svg("text", { class: "flag", x: percent(tick + 0.5), y: 13, "text-anchor": "middle" }, "▼", svg("title", {}, `Differs at tick ${tick}`)),
  );
  redraw("timeline", [
    svg("line", { class: "rule", x1: 0, x2: "100%", y1: axisY, y2: axisY }),
    ...(isCompared ? [side("expected", axisY - 10), side("actual", axisY + 18)] : [side("blocks", axisY - 4)]),
    ...ticks.map((record, i) => barsOf(record, i, most)),
    ...tickLabels(),
    ...flags,
  ]);
}

function drawChanges(changes) {
  const heads = ["Block", "Before", ...(isCompared ? ["Expected", "Actual"] : ["After"])];
  const lines = changes.map(({ position, before, expected, actual }) => {
    const states = isCompared ? [before, expected, actual] : [before, actual];
    return html(
      "tr",
      { class: isCompared && expected !== actual ? "changed" : "" },
      html("td", {}, position.join(", ")),
      ...states.map((state) => html("td", {}, html("code", {}, shortName(state)))),
    );
  });
  const head = html("thead", {}, html("tr", {}, ...heads.map((name) => html("th", {}, name))));
  redraw("changes", lines.length ? [head, ...lines] : []);
}

function summaryOf({ expected, actual, layers, changes }) {
  const parts = [`${plural(actual, "block")} changed${isCompared ? `, ${formatted(expected)} expected` : ""}`];
  if (changes.length < Math.max(expected, actual)) parts.push(`${changes.length} are listed`);
  if (layers.length) parts.push(`digests that moved: ${layers.join(", ").replaceAll("_", " ")}`);
  return parts.join("; ");
}

function showTick(i) {
  const groups = byId("timeline").querySelectorAll(".tick");
  groups[chosenTick].classList.remove("chosen");
  groups[i].classList.add("chosen");
  chosenTick = i;
  byId("tick").textContent = `Tick ${ticks[i].tick}`;
  byId("tick-summary").textContent = summaryOf(ticks[i]);
  byId("earlier").disabled = i === 0;
  byId("later").disabled = i === ticks.length - 1;
  drawChanges(ticks[i].changes);
}

// Chooses the tick at which the page opens: the first tick that differs, or else the last change
// before an expectation failed, or else the first change after the set-up at tick 0.
function initialTick() {
  const choices = [
    ticks.findIndex((each) => each.differs),
    ticks.findLastIndex((each) => each.tick <= failedTicks[0]),
    ticks.findIndex((each) => each.tick > 0 && each.actual > 0),
  ];
  return choices.find((i) => i >= 0) ?? 0;
}

byId("earlier").addEventListener("click", () => showTick(chosenTick - 1));
byId("later").addEventListener("click", () => showTick(chosenTick + 1));
drawTimeline();
showTick(initialTick());
