// The grid that a solver types into: the library's drawing, with a field over each cell.

const MOVES = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

class TypingBoard {
  #element;
  #field;
  #fields = make("div", { class: "cells", role: "group", "aria-label": "The puzzle" });
  /** What the library made of the puzzle, and the text that it is true of. */
  #reply;
  #text;
  /** The cells that were typed while the grid was behind the text, each with its label. */
  #waiting = [];

  /** `field` holds the puzzle's text, which each digit typed here rewrites. */
  constructor(element, field) {
    this.#element = element;
    this.#field = field;
    const tools = make("div", { class: "toolbar screen-only" }, field.undoButtons());
    element.append(make("div", { class: "sheet" }, make("svg"), this.#fields), tools, make("figcaption"));
    element.addEventListener("keydown", (event) => field.undoKey(event));
  }

  /** The reply is passed over if the reader has typed on since `text` was sent. */
  show(reply, text) {
    if (text !== this.#field.draft.text) return;
    this.#text = text;
    const { cells, labels, file, rules } = (this.#reply = reply);
    this.#element.inert = false;
    const [svg, side] = [drawing(reply.drawing, "The grid and its clues"), labels.length];
    this.#element.querySelector("svg").replaceWith(svg);
    this.#element.lastChild.replaceChildren(make("div", {}, ruleList(rules), download(file, "puzzle.svg")));
    // The fields stay, so that the focus does.
    if (this.#fields.children.length !== cells.length) this.#fields.replaceChildren(...cells.map((_, at) => this.#cell(at, side)));
    cells.forEach((cell, at) => (this.#fields.children[at].value = labels.includes(cell) ? cell : ""));
    const { x, y, width, height } = svg.viewBox.baseVal;
    const share = (length, whole) => `${(100 * length) / whole}%`;
    Object.assign(this.#fields.style, { left: share(-x, width), top: share(-y, height), width: share(100 * side, width), height: share(100 * side, height) });
    this.#element.style.setProperty("--side", side);
    this.#element.style.setProperty("--shape", width / height);
    this.#waiting.splice(0).filter(([at]) => at < cells.length).forEach(([at, key]) => this.#enter(at, key));
  }

  #cell(at, side) {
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
    if (this.#text !== this.#field.draft.text) {
      this.#waiting.push([at, key]);
      return this.#field.changed(true);
    }
    const { cells, labels, blank, clues } = this.#reply;
    const field = this.#fields.children[at];
    const named = (text) => labels.find((it) => it.toUpperCase() === text.toUpperCase());
    cells[at] = (field.value.length > 1 && named(field.value)) || named(key) || (["", " ", ".", "0"].includes(key) ? blank : cells[at]);
    field.value = named(cells[at]) ?? "";
    const width = Math.max(...cells.map((it) => it.length));
    const row = (_, number) => cells.slice(number * labels.length, (number + 1) * labels.length).map((it) => it.padEnd(width)).join(" ").trimEnd();
    this.#write([...labels.map(row), ...clues]);
  }

  /** A text with more lines than these has titles, remarks or other puzzles, and so is kept. */
  #write(lines) {
    const { draft } = this.#field;
    const hasMore = draft.text.includes("#") || draft.text.split("\n").filter((it) => it.trim()).length > lines.length;
    this.#text = lines.join("\n");
    if (!hasMore) draft.edit(this.#text);
    else if (draft.replace(this.#text)) remark(PUT_AWAY, 10);
    this.#field.refresh();
    this.#field.changed(true);
  }
}
