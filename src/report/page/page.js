// @ts-check
"use strict";

/**
 * @typedef {{heading: string, equation: string, detail: string, before: number[], after: number[],
 *   unfilled: number[], pattern: number[], node: number | null, depth: number | null, fate: string | null}} Slide
 * @typedef {{title: string, notice: string | null, labels: string[], regions: number[],
 *   givens: boolean[], slides: Slide[]}} Data
 * @typedef {{slide: number, depth: number, column: number, parent?: TreeNode, fate: string,
 *   shapes: Element[]}} TreeNode
 */

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @type {Data} */
const data = JSON.parse(byId("data").textContent ?? "");
const slider = /** @type {HTMLInputElement} */ (byId("slider"));
const side = data.labels.length;

/** @param {string} tag @param {string} text */
const element = (tag, text) => Object.assign(document.createElement(tag), { textContent: text });

/** @param {Slide} slide @param {number} index */
function drawCell(slide, index) {
  const [before, after] = [slide.before[index], slide.after[index]];
  const holds = (/** @type {number} */ mask, /** @type {number} */ digit) => (mask >>> digit) & 1;
  const left = data.labels.filter((_, digit) => holds(after, digit));
  const fixed = left.length === 1 && before === after && !slide.unfilled.includes(index);
  const wall = (/** @type {number} */ other) => data.regions[other] !== data.regions[index];
  const classes = {
    cell: true,
    fixed,
    given: fixed && data.givens[index],
    empty: left.length === 0,
    pattern: slide.pattern.includes(index),
    "wall-right": index % side < side - 1 && wall(index + 1),
    "wall-below": index < side * (side - 1) && wall(index + side),
  };
  const cell = element("div", fixed ? left[0] : "");
  Object.entries(classes).forEach(([name, on]) => cell.classList.toggle(name, on));
  if (!fixed) {
    const kept = left.length === 1 ? "b" : "span";
    cell.append(...data.labels.map((label, digit) =>
      holds(before, digit) ? element(holds(after, digit) ? kept : "s", label) : element("span", "")));
  }
  return cell;
}

/** The nodes in the order of the walk. A first child stands below its parent, any other to the right. */
function layOutTree() {
  /** @type {TreeNode[]} */
  const nodes = [];
  /** @type {TreeNode[]} */
  const path = [];
  data.slides.forEach(({ node, depth, fate }, slide) => {
    if (node === null || depth === null) return;
    if (!nodes[node]) {
      const last = nodes[node - 1];
      const column = last ? last.column + (depth > last.depth ? 0 : 1) : 0;
      nodes[node] = path[depth] = { slide, depth, column, parent: path[depth - 1], fate: "", shapes: [] };
    }
    nodes[node].fate = fate ?? nodes[node].fate;
  });
  return nodes;
}

/** @param {TreeNode[]} nodes */
function drawTree(nodes) {
  const tree = byId("tree");
  const x = (/** @type {TreeNode} */ node) => 18 + 34 * node.column;
  const y = (/** @type {TreeNode} */ node) => 18 + 38 * node.depth;
  const shape = (/** @type {string} */ tag, /** @type {Record<string, string | number>} */ attributes) => {
    const made = document.createElementNS(tree.namespaceURI, tag);
    Object.entries(attributes).forEach(([name, value]) => made.setAttribute(name, String(value)));
    return made;
  };
  for (const node of nodes) {
    const circle = shape("circle", { cx: x(node), cy: y(node), r: 11, class: node.fate });
    const sign = shape("text", { x: x(node), y: y(node) + 5 });
    sign.textContent = { blocked: "×", solved: "✓" }[node.fate] ?? "";
    circle.addEventListener("click", () => show(node.slide));
    tree.append(circle, sign);
    node.shapes = [circle];
    if (node.parent) {
      const edge = shape("line", { x1: x(node.parent), y1: y(node.parent), x2: x(node), y2: y(node) });
      tree.prepend(edge);
      node.shapes.push(edge);
    }
  }
  tree.setAttribute("width", String(nodes.reduce((most, node) => Math.max(most, x(node)), 0) + 18));
  tree.setAttribute("height", String(nodes.reduce((most, node) => Math.max(most, y(node)), 0) + 18));
}

/** @param {number} current */
function markTree(current) {
  nodes.forEach(({ shapes }, number) => {
    shapes.forEach((shape) => shape.classList.toggle("later", number > current));
    shapes[0].classList.toggle("current", number === current);
  });
  const scroller = byId("scroller");
  const at = (/** @type {string} */ name) => Number(nodes[current].shapes[0].getAttribute(name));
  scroller.scrollTo(at("cx") - scroller.clientWidth / 2, at("cy") - scroller.clientHeight / 2);
}

/** @param {number} wanted */
function show(wanted) {
  const index = Math.max(0, Math.min(wanted, data.slides.length - 1));
  const slide = data.slides[index];
  if (!slide) return;
  slider.value = String(index + 1);
  byId("count").textContent = `${index + 1} / ${data.slides.length}`;
  byId("heading").textContent = slide.heading;
  byId("equation").textContent = slide.equation;
  byId("detail").textContent = slide.detail;
  byId("grid").replaceChildren(...slide.after.map((_, cell) => drawCell(slide, cell)));
  if (slide.node !== null) markTree(slide.node);
}

/** @param {number} by */
const step = (by) => show(slider.valueAsNumber - 1 + by);

/** Page Up and Page Down are what a presenter's remote control sends. @type {Record<string, number>} */
const KEYS = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1, End: Infinity, Home: -Infinity };

const nodes = layOutTree();
const across = Math.ceil(Math.sqrt(side));
const fit = data.labels.some((label) => label.length > 1) ? 0.6 : 0.82;
const root = document.documentElement;
Object.entries({ side, across, down: Math.ceil(side / across), fit })
  .forEach(([name, value]) => root.style.setProperty(`--${name}`, String(value)));
root.classList.toggle("dark", matchMedia("(prefers-color-scheme: dark)").matches);
document.title = byId("title").textContent = data.title;
byId("notice").textContent = data.notice;
byId("search").hidden = nodes.length < 2;
slider.max = String(data.slides.length);
slider.addEventListener("input", () => step(0));
byId("back").addEventListener("click", () => step(-1));
byId("next").addEventListener("click", () => step(1));
byId("theme").addEventListener("click", () => root.classList.toggle("dark"));
addEventListener("keydown", (event) => {
  if (!(event.key in KEYS) || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  step(KEYS[event.key]);
});
drawTree(nodes);
show((Number(location.hash.slice(1)) || 1) - 1);
