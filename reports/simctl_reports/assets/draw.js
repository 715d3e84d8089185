// Helpers that map.js, slices.js and timeline.js share. Text from a result file is untrusted, so it
// enters the page only as text nodes, never as HTML.
"use strict";

const byId = (id) => document.getElementById(id);
// The case's data, which templates/case.html embeds. detail.py describes the fields of `detail`.
const { detail, differences } = JSON.parse(byId("data").textContent);

const shortName = (name) => name.replace(/^minecraft:/, "");
const formatted = (number) => number.toLocaleString("en");
const plural = (count, noun) => `${formatted(count)} ${noun}${count === 1 ? "" : "s"}`;
// At least 1, so that it is safe to divide by.
const largest = (numbers) => numbers.reduce((a, b) => Math.max(a, b), 1);
const range = (length) => Array.from({ length }, (_, i) => i);

// Sets a node's attributes and adds its children. An attribute such as `onclick` adds a listener.
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else node.setAttribute(name, value);
  }
  node.append(...children);
  return node;
}

const html = (tag, attributes, ...children) =>
  fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const button = (isPressed, onclick, ...children) =>
  html("button", { "aria-pressed": isPressed, onclick }, ...children);

// Replaces an element's children. If one of them had the keyboard focus, the new child at the same
// index gets it.
function redraw(id, children) {
  const parent = byId(id);
  const focused = [...parent.children].indexOf(document.activeElement);
  parent.replaceChildren();
  for (const child of children) parent.append(child);
  parent.children[focused]?.focus();
}
