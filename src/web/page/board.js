// The grid that a solver types into: the library's drawing, with a field over each cell.

const MOVES = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

class TypingBoard {
  #element;
  #typed;
  #fields = make("div", { class: "cells", role: "group", "aria-label": "The puzzle" });
  #reply;

  /** `typed` is given the whole puzzle as text, whenever a cell changes. */
  constructor(element, typed) {
    this.#element = element;
    this.#typed = typed;
    element.append(make("div", { class: "sheet" }, make("svg"), this.#fields), make("figcaption"));
  }

  show(reply) {
    const { cells, labels, file, rules } = (this.#reply = reply);
    this.#element.inert = false;
    const [svg, side] = [drawing(reply.drawing, "The grid and its clues"), labels.length];
    this.#element.querySelector("svg").replaceWith(svg);
    this.#element.lastChild.replaceChildren(make("div", {}, ruleList(rules), download(file, "puzzle.svg")));
    // The fields stay, so that the focus does.
    if (this.#fields.children.length !== cells.length) this.#fields.replaceChildren(...cells.map((_, at) => this.#field(at, side)));
    cells.forEach((cell, at) => (this.#fields.children[at].value = labels.includes(cell) ? cell : ""));
    const { x, y, width, height } = svg.viewBox.baseVal;
    const share = (length, whole) => `${(100 * length) / whole}%`;
    Object.assign(this.#fields.style, { left: share(-x, width), top: share(-y, height), width: share(100 * side, width), height: share(100 * side, height) });
    this.#element.style.setProperty("--side", side);
    this.#element.style.setProperty("--shape", width / height);
  }

  #field(at, side) {
    const [row, column] = [Math.floor(at / side), at % side];
    const keydown = (event) => {
      const [down, across] = MOVES[event.key] ?? [];
      if (down === undefined) return;
      event.preventDefault();
      this.#fields.children[((row + down + side) % side) * side + ((column + across + side) % side)].focus();
    };
    const focus = () => {
      // One stop for the Tab key, however large the grid.
      for (const other of this.#fields.children) other.tabIndex = other === field ? 0 : -1;
      field.select();
    };
    const field = make("input", {
      "aria-label": `r${row + 1}c${column + 1}`, inputmode: side > 9 ? "text" : "numeric", autocomplete: "off",
      tabindex: at === 0 ? 0 : -1, keydown, focus, input: (event) => this.#enter(at, event.data ?? ""),
    });
    return field;
  }

  /** A label may have two figures. Any other key that is no label is passed over, unless it means a blank. */
  #enter(at, key) {
    const { cells, labels, blank, clues } = this.#reply;
    const field = this.#fields.children[at];
    const named = (text) => labels.find((it) => it.toUpperCase() === text.toUpperCase());
    cells[at] = named(field.value) ?? named(key) ?? (["", " ", ".", "0"].includes(key) ? blank : cells[at]);
    field.value = named(cells[at]) ?? "";
    const width = Math.max(...cells.map((it) => it.length));
    const row = (_, number) => cells.slice(number * labels.length, (number + 1) * labels.length).map((it) => it.padEnd(width)).join(" ").trimEnd();
    this.#typed([...labels.map(row), ...clues].join("\n"));
  }
}
