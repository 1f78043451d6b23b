// The Lab: a sheet's exercises, each with an editor that is marked as the student types.

/** The page as it was loaded, for making a copy with a sheet in it. */
const PRISTINE = `<!doctype html>\n${document.documentElement.outerHTML}`;

/** The sheet that a lecturer has built into this copy of the page, if any. */
const BUILT_IN_SHEET = JSON.parse(document.getElementById("built-in-sheet").textContent);

/** A handout's text as elements: comments as paragraphs, and the rest as code. Headings and settings are shown elsewhere. */
function handoutText(text) {
  const runs = [];
  for (const line of text.split("\n").filter((it) => !/^(sheet |seed |exercise |given$|end$)/.test(it))) {
    const kind = /^(--)?\s*$/.test(line) ? "gap" : line.startsWith("--") ? "p" : "pre";
    if (runs.at(-1)?.kind !== kind) runs.push({ kind, lines: [] });
    runs.at(-1).lines.push(kind === "p" ? line.replace(/^--+\s*/, "") : line);
  }
  const withCode = (words) => words.split("`").map((it, at) => (at % 2 ? make("code", {}, it) : it));
  const shown = ({ kind, lines }) => make(kind, {}, kind === "p" ? withCode(lines.join(" ")) : lines.join("\n"));
  return runs.filter((it) => it.kind !== "gap").map(shown);
}

class Lab {
  /** Opening a sheet and saving a page are not stopped by typing, so they have a worker of their own. */
  #engine;
  #changed;
  /** The text of the sheet on show, what the library made of it, and a card for each exercise. */
  #text;
  #sheet;
  #cards = new Map();

  /** `changed(isTyping)` is told whenever the answers are to be marked again. */
  constructor(engine, changed) {
    this.#engine = engine;
    this.#changed = changed;
    byId("work").append(
      make("button", { id: "hand-in", click: () => this.#handIn() }, "Save to hand in"),
      openButton("Open saved work…", (text) => this.#openWork(text)));
    byId("setting").append(
      openButton("Open a sheet…", (text) => fields.sheet.replace(text)),
      make("button", { id: "save-handout", click: () => this.#withHandout((text) => saveAs(`${this.#slug}-handout.sheet`, text)) }, "Save the handout"),
      make("button", { id: "save-page", click: () => this.#withHandout((text) => this.#savePage(text)) }, "Save a page for students"));
  }

  /** As a request has them. Null until this sheet is laid out. */
  answers(text) {
    if (text !== this.#text) this.#open(text);
    return this.#sheet && JSON.stringify(Object.fromEntries([...this.#cards].map(([name, it]) => [name, it.editor.draft.text])));
  }

  show({ name, outcome, earned, feedback }) {
    const card = this.#cards.get(name);
    if (!card) return;
    card.earned = earned;
    card.element.dataset.outcome = card.link.dataset.outcome = outcome;
    card.badge.textContent = `${earned} of ${card.marks}`;
    card.editor.mark([]);
    card.feedback.replaceChildren(...(feedback ? [this.#feedback(card, feedback)] : []));
    if (!card.editor.draft.isSafe) card.feedback.append(make("p", { class: "notice" }, "The browser would not store this answer, so save your work before you close the page."));
    const sum = (field) => [...this.#cards.values()].reduce((all, it) => all + it[field], 0);
    byId("score").textContent = `${sum("earned")} of ${sum("marks")} marks`;
  }

  #feedback({ editor, feedback }, text) {
    feedback.replaceChildren();
    return placeOf(text) ? faultIn(editor, "line ", text, feedback) : make("pre", { class: "error" }, text);
  }

  get #slug() {
    return this.#sheet.title.toLowerCase().replaceAll(/[^\p{L}\p{N}]+/gu, "-");
  }

  /** The reply, or null once its error is shown. */
  async #ask(request) {
    let reply = null;
    byId("lab-messages").replaceChildren();
    await this.#engine.ask({ sheet: this.#text, ...request }, (it) => (reply = it));
    if (reply?.kind !== "error") return reply;
    byId("lab-messages").append(make("pre", { class: "error" }, reply.text));
    return null;
  }

  async #open(text) {
    [this.#text, this.#sheet] = [text, null];
    this.#cards.clear();
    ["exercises", "contents", "score"].forEach((it) => byId(it).replaceChildren());
    const sheet = await this.#ask({ ask: "sheet" });
    if (text !== this.#text) return;
    this.#sheet = sheet;
    byId("work").hidden = byId("save-page").hidden = byId("save-handout").hidden = !sheet;
    if (!sheet) return showBusy(false, "");
    byId("exercises").append(make("h2", {}, sheet.title), ...handoutText(sheet.preamble));
    sheet.exercises.forEach((it, at) => this.#addCard(it, at + 1));
    this.#changed(false);
  }

  #addCard({ name, kind, marks, shown, template }, number) {
    const area = make("textarea", { id: `answer-${name}`, class: "code", "aria-label": `Your answer to ${name}`, autocapitalize: "off", spellcheck: "false" });
    const [badge, feedback] = [make("b", { class: "badge" }, `0 of ${marks}`), make("div", { class: "feedback", "aria-live": "polite" })];
    const element = make("article", { class: "exercise" },
      make("header", {}, make("h3", {}, `${number}. ${name}`), make("span", { class: "soft" }, kind), badge),
      handoutText(shown), area, make("div", { class: "toolbar screen-only" }), feedback);
    const link = make("button", { click: () => element.scrollIntoView() }, `${number}. ${name}`);
    const editor = new Editor(area, this.#changed);
    editor.hold(draftOf(`lab:${this.#sheet.title}:${name}`, template));
    byId("exercises").append(element);
    byId("contents").append(link);
    this.#cards.set(name, { element, link, badge, feedback, editor, marks, earned: 0 });
  }

  #handIn() {
    const { preamble, exercises } = this.#sheet;
    const filled = ({ name, shown }) => `${shown}\nanswer ${name}\n${this.#cards.get(name).editor.draft.text.trimEnd()}\nend\n`;
    saveAs(`${this.#slug}-answers.sheet`, `${preamble}\n${exercises.map(filled).join("")}`);
  }

  /** An answer that the file leaves blank stays as it is. */
  async #openWork(work) {
    const reply = await this.#ask({ ask: "sheet", work });
    const found = reply?.exercises.filter((it) => it.answer?.trim() && it.answer.trim() !== it.template.trim()) ?? [];
    found.forEach((it) => this.#cards.get(it.name).editor.replace(it.answer));
    const notes = [`Answers taken from the file: ${found.length}. Undo brings back what each replaced.`, ...(reply?.notes ?? []).map((it) => `Line ${it}`)];
    byId("lab-messages").append(...notes.map((it) => make("p", { class: "notice" }, it)));
  }

  async #withHandout(use) {
    remark("Checking the model answers…");
    const reply = await this.#ask({ ask: "handout" });
    remark("");
    if (reply) use(reply.text);
  }

  #savePage(handout) {
    const page = new DOMParser().parseFromString(PRISTINE, "text/html");
    // With no `<` in it, nothing in the sheet can end the script element.
    page.getElementById("built-in-sheet").textContent = JSON.stringify(handout).replaceAll("<", "\\u003c");
    page.title = this.#sheet.title;
    saveAs(`${this.#slug}.html`, `<!doctype html>\n${page.documentElement.outerHTML}`, "text/html");
  }
}
