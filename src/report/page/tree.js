// The search tree of a trace.

/** The nodes in the order of the walk. Leaves stand side by side, and a parent above its children. */
function layOutTree(slides) {
  const nodes = [];
  const path = [];
  slides.forEach(({ node }, slide) => {
    if (!node) return;
    const { number, depth, label, fate } = node;
    if (!nodes[number]) {
      nodes[number] = path[depth] = { slide, depth, label, parent: path[depth - 1], children: [] };
      path[depth - 1]?.children.push(nodes[number]);
    }
    // A leaf opens at its end, which is its solution or what blocks it.
    if (fate) Object.assign(nodes[number], { fate, slide });
  });
  const leaves = nodes.filter((node) => node.children.length === 0);
  leaves.forEach((leaf, column) => (leaf.column = column));
  // Only part of a wide tree is in view, so there a parent keeps close to its first child.
  const above = ({ children }) => (children[0].column + children.at(leaves.length > 8 ? 0 : -1).column) / 2;
  for (const node of [...nodes].reverse()) node.column ??= above(node);
  return nodes;
}

/** The figure, and a function that marks a node in it; or null, if nothing was split. */
function searchTree(slides, jump) {
  const nodes = layOutTree(slides);
  if (nodes.length < 2) return null;
  const most = (of) => nodes.reduce((best, node) => Math.max(best, of(node)), 0);
  const box = 7.3 * (most((node) => node.label.length) + String(nodes.length).length + 4) + 12;
  const x = (node) => (node.column + 0.5) * (box + 8);
  const y = (node) => 18 + 40 * node.depth;
  const [width, height] = [most(x) + (box + 8) / 2, most(y) + 18];
  const svg = make("svg", { class: "tree", viewBox: `0 0 ${width} ${height}`, role: "group", "aria-label": "The search tree" });

  nodes.forEach((node, number) => {
    const [sign, ending] = { blocked: [" ×", ", a dead end"], solved: [" ✓", ", a solution"] }[node.fate] ?? ["", ""];
    const keydown = (event) => {
      const next = { ArrowDown: nodes[number + 1], ArrowUp: nodes[number - 1], Enter: node, " ": node }[event.key];
      if (!next) return;
      event.preventDefault();
      jump(next.slide);
      next.shape.focus();
    };
    node.shape = make("g", { class: node.fate ?? "", role: "button", click: () => jump(node.slide), keydown },
      make("title", {}, `Node ${number + 1}: ${node.label}${ending}`),
      make("rect", { x: x(node) - box / 2, y: y(node) - 12, width: box, height: 24, rx: 12 }),
      make("text", { x: x(node), y: y(node) + 4 }, `${number + 1}: ${node.label}${sign}`));
    svg.append(node.shape);
    if (!node.parent) return;
    node.edge = make("path", { d: `M${x(node.parent)} ${y(node.parent)}v20H${x(node)}v20` });
    svg.prepend(node.edge);
  });

  const scroller = make("div", { class: "scroller", tabindex: -1 }, svg);
  let current = null;
  const reveal = () => {
    // It grows to fill its panel, but never shrinks past reading: then it scrolls.
    const em = parseFloat(getComputedStyle(scroller).fontSize) / 16;
    const fit = Math.min((scroller.offsetWidth - 18) / width, (scroller.offsetHeight - 18) / height);
    const scale = Math.min(Math.max(fit, 0.9 * em), 2 * em);
    svg.setAttribute("width", width * scale);
    svg.setAttribute("height", height * scale);
    if (current) scroller.scrollTo(x(current) * scale - scroller.clientWidth / 2, y(current) * scale - scroller.clientHeight / 2);
  };
  new ResizeObserver(reveal).observe(scroller);

  const mark = (wanted) => {
    current = nodes[wanted];
    nodes.forEach(({ shape, edge }, number) => {
      [shape, edge].forEach((it) => it?.classList.toggle("later", number > wanted));
      // One stop for the Tab key, however large the tree.
      shape.setAttribute("tabindex", number === (wanted ?? 0) ? 0 : -1);
      if (number === wanted) shape.setAttribute("aria-current", "step");
      else shape.removeAttribute("aria-current");
    });
    reveal();
  };
  const help = make("span", { class: "screen-only" }, " Click a node, or use Tab, ↑ and ↓.");
  return { mark, figure: make("figure", { class: "search" }, make("figcaption", { class: "soft" }, "The search tree.", help), scroller) };
}
