// The fields that hold a draft. An editor is a textarea over a copy of its lines, which carries their numbers and marks.

const INDENT = "  ";

/** Saves a text as a file. */
function saveAs(name, text, type = "text/plain") {
  const href = URL.createObjectURL(new Blob([text], { type }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A button that gives `use` the text and the name of a file that the reader picks. */
function openButton(label, use) {
  const change = async () => {
    const [file] = picker.files;
    if (file) use((await file.text()).replaceAll(/\r\n?/g, "\n"), file.name);
    picker.value = "";
  };
  const picker = make("input", { type: "file", hidden: "", change });
  return make("span", {}, picker, make("button", { click: () => picker.click() }, label));
}

/** An input or a textarea with its own Undo, since the browser's is lost whenever a script sets the text. */
class Field {
  /** `changed(isTyping)` is told of each change that the reader makes. */
  constructor(element, changed) {
    Object.assign(this, { element, changed, draft: null });
    element.addEventListener("input", () => {
      this.draft.type(element.value);
      this.refresh();
      changed(true);
    });
    element.addEventListener("beforeinput", (event) => {
      const way = { historyUndo: "undo", historyRedo: "redo" }[event.inputType];
      if (way) this.travel(way, event);
    });
    element.addEventListener("keydown", (event) => this.undoKey(event));
  }

  undoKey(event) {
    const way = { z: event.shiftKey ? "redo" : "undo", y: "redo" }[event.key.toLowerCase()];
    if (way && (event.ctrlKey || event.metaKey) && !event.altKey) this.travel(way, event);
  }

  undoButtons() {
    const button = (way, label) => make("button", { "data-edit": way, click: (event) => this.travel(way, event) }, label);
    return [button("undo", "Undo"), button("redo", "Redo")];
  }

  hold(draft) {
    this.draft = draft;
    this.refresh();
  }

  /** Undoes or redoes, and puts the caret at the end of what changed. */
  travel(way, event) {
    event.preventDefault();
    const before = this.draft.text;
    this.draft[way]();
    const after = this.draft.text;
    if (before === after) return;
    let same = 0;
    while (same < Math.min(before.length, after.length) && before.at(-1 - same) === after.at(-1 - same)) same++;
    this.refresh();
    this.element.setSelectionRange(after.length - same, after.length - same);
    this.changed(true);
  }

  replace(text) {
    this.draft.replace(text);
    this.refresh();
    this.changed(false);
  }

  refresh() {
    const { element, draft: { text } } = this;
    // Setting the same value again would move the caret.
    if (element.value !== text) element.value = text;
    if (element.dataset.rows) element.rows = Math.max(element.dataset.rows, Math.min(text.split("\n").length, 16));
  }

  /** The places, each `LINE:COLUMN`, at which the text is wrong. */
  mark(places) {
    this.element.setAttribute("aria-invalid", places.length > 0);
  }
}

class Editor extends Field {
  #lines = make("div", { class: "lines code", "aria-hidden": "true" });
  #buttons;
  /** After Escape, Tab leaves the editor as it would any field. */
  #isLeaving = false;

  /** `fileName` is what Save offers, until a file is opened. With none, it has neither Open nor Save. */
  constructor(element, changed, fileName) {
    super(element, changed);
    this.fileName = fileName;
    this.#buttons = this.undoButtons();
    const open = openButton("Open…", (text, name) => {
      this.fileName = name;
      this.replace(text);
    });
    const save = make("button", { "data-edit": "save", click: () => saveAs(this.fileName, this.draft.text) }, "Save");
    const frame = make("div", { class: "editor" });
    element.replaceWith(frame);
    frame.append(make("div", {}, this.#lines, element));
    frame.parentElement.querySelector(".toolbar").prepend(...(fileName ? [open, save] : []), ...this.#buttons);
    element.addEventListener("keydown", (event) => this.#key(event));
    element.addEventListener("input", () => this.#revealCaret());
  }

  refresh() {
    const isNew = this.#lines.text !== this.draft.text;
    super.refresh();
    this.#buttons[0].setAttribute("aria-disabled", !this.draft.canUndo);
    this.#buttons[1].setAttribute("aria-disabled", !this.draft.canRedo);
    if (!isNew) return;
    this.#lines.text = this.draft.text;
    const rows = document.createDocumentFragment();
    for (const line of this.draft.text.split("\n")) rows.append(make("div", {}, line || " "));
    this.#lines.replaceChildren(rows);
  }

  mark(places) {
    super.mark(places);
    for (const row of this.#lines.querySelectorAll(".bad")) {
      row.className = "";
      row.replaceChildren(row.textContent);
    }
    for (const place of places) {
      const [line, column = 1] = place.split(":").map(Number);
      const row = this.#lines.children[line - 1];
      const letters = [...(row?.textContent ?? "")];
      row?.replaceChildren(letters.slice(0, column - 1).join(""), make("u", {}, letters.slice(column - 1).join("")));
      row?.classList.add("bad");
    }
  }

  goTo(line) {
    const at = this.draft.text.split("\n").slice(0, line - 1).reduce((sum, it) => sum + it.length + 1, 0);
    this.element.focus({ preventScroll: true });
    this.element.setSelectionRange(at, at);
    this.#lines.children[line - 1]?.scrollIntoView({ block: "center" });
  }

  append(text) {
    const own = this.draft.text.trimEnd();
    this.draft.edit(`${own}\n\n${text}`);
    this.refresh();
    this.goTo(own.split("\n").length + 2);
    this.changed(false);
  }

  #key(event) {
    const wasLeaving = this.#isLeaving;
    this.#isLeaving = event.key === "Escape" || (wasLeaving && event.key === "Shift");
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    if (event.key === "Enter") this.#breakLine();
    else if (event.key === "Tab" && !wasLeaving) this.#indent(event.shiftKey);
    else return;
    event.preventDefault();
  }

  #breakLine() {
    const { value, selectionStart: start, selectionEnd: end } = this.element;
    const text = `\n${value.slice(lineStart(value, start), start).match(/^[ \t]*/)[0]}`;
    this.#splice(start, end, text, [start + text.length, start + text.length]);
    this.#revealCaret();
  }

  #revealCaret() {
    const line = this.element.value.slice(0, this.element.selectionEnd).split("\n").length;
    this.#lines.children[line - 1]?.scrollIntoView({ block: "nearest" });
  }

  /** Moves every line that the selection touches. With no selection, Tab only adds spaces at the caret. */
  #indent(isOutward) {
    const { value, selectionStart: start, selectionEnd: end } = this.element;
    if (start === end && !isOutward) return this.#splice(start, end, INDENT, [start + INDENT.length, start + INDENT.length]);
    const first = lineStart(value, start);
    const last = start === end ? `${value}\n`.indexOf("\n", end) : end;
    const lines = value.slice(first, last);
    const moved = isOutward ? lines.replaceAll(/^( {1,2}|\t)/gm, "") : lines.replaceAll(/^(?=.)/gm, INDENT);
    const after = Math.max(first, end + moved.length - lines.length);
    this.#splice(first, last, moved, [start === end ? after : first, after]);
  }

  #splice(start, end, text, selection) {
    this.draft.edit(this.draft.text.slice(0, start) + text + this.draft.text.slice(end));
    this.refresh();
    this.element.setSelectionRange(...selection);
    this.changed(true);
  }
}

const lineStart = (text, at) => text.slice(0, at).lastIndexOf("\n") + 1;
