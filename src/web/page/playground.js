// The playground. What is shown is read from the address and the drafts, and a control only writes to those.

const byId = (id) => document.getElementById(id);
const all = (selector) => [...document.querySelectorAll(selector)];

const TABS = all("[data-tab]").map((it) => it.dataset.tab);

/** The fields that a tab's answer depends on. */
const PUZZLE = ["puzzle", "rules", "box", "form", "number", "as-read"];
const NEEDS = {
  derivation: ["example"],
  pipeline: ["pipeline", ...PUZZLE],
  laws: ["law", "seed"],
  lab: ["sheet"],
  race: ["rungs", "rival", "measure", ...PUZZLE],
  trace: ["solver", ...PUZZLE],
  solve: ["budget", ...PUZZLE],
};

/** How long typing must pause before the work starts, in milliseconds. */
const PAUSE = 450;

let engine, menus, board, lab;
/** The slides on show, the request that the results answer, and the timers of a pause and of a remark. */
let slides, asked, pausing, remarking;
/** The step at which the reader left each deck, by its request. */
const steps = new Map();

function state() {
  const written = Object.fromEntries(address());
  // A link that names no tab is to the pipeline that it holds.
  const tab = TABS.includes(written.tab) ? written.tab : written.pipeline || written.puzzle ? "pipeline" : BUILT_IN_SHEET ? "lab" : TABS[0];
  const lesson = menus.lessons.find((it) => it.name === written.lesson) ?? menus.lessons[0];
  return { action: "check", rungs: menus.rungs.join(","), ...written, tab, lesson };
}

function requestOf(now) {
  const request = { ask: now.tab === "solve" ? now.action : now.tab };
  NEEDS[now.tab].forEach((name) => (request[name] = fields[name]?.draft.text ?? now[name]));
  if (now.tab === "lab") request.answers = lab.answers(request.sheet);
  return now.tab === "derivation" ? { ...request, pipeline: request.example, puzzle: now.lesson.puzzle } : request;
}

/** Options that are typed but not yet written go in first. */
let typed = {};
function change(changes, isJump = true) {
  clearTimeout(pausing);
  byId("put-away").hidden = true;
  write({ tab: state().tab, step: null, ...typed, ...changes }, isJump);
  typed = {};
  follow();
}

function changeLater(changes) {
  Object.assign(typed, changes);
  clearTimeout(pausing);
  pausing = setTimeout(() => change({}, false), PAUSE);
}

function textChanged(name, isTyping) {
  // Help is never given for a puzzle that it was not asked for.
  const leftOver = name === "puzzle" && state().action !== "count" ? { action: null } : {};
  if (isTyping) changeLater(leftOver);
  else change({ ...leftOver, ...(name === "puzzle" && { number: null, box: null, form: null, "as-read": null }) }, false);
}

/** Makes the page agree with the address, and the address hold the texts that this tab is about. */
function follow() {
  const now = state();
  showTexts(now.tab, now.lesson);
  if (isALink()) takeTextsOfLink(NEEDS[now.tab]);
  write({ tab: now.tab, ...Object.fromEntries(LINKED.map((it) => [it, NEEDS[now.tab].includes(it) ? fields[it].draft.text : null])) }, false);
  showControls(now);
  showTexts(now.tab, now.lesson);
  const request = requestOf(now);
  if (JSON.stringify(request) === JSON.stringify(asked)) showStep();
  else run(request, now.tab);
}

function showControls(now) {
  all("[data-in]").forEach((it) => (it.hidden = !it.dataset.in.split(" ").includes(now.tab)));
  for (const [name, value] of [["tab", now.tab], ["action", now.action], ["lesson", now.lesson.name]]) {
    all(`[data-${name}]`).forEach((it) => it.setAttribute("aria-pressed", it.dataset[name] === value));
  }
  all("[data-ticks] input").forEach((it) => (it.checked = (now[it.closest("[data-ticks]").dataset.ticks] ?? "").split(",").includes(it.value)));
  for (const field of all("body [name]")) {
    if (field.value !== (now[field.name] ?? "")) field.value = now[field.name] ?? "";
  }
  byId("more").open ||= ["rules", "box", "form", "budget", "as-read"].some((it) => now[it]);
  if (document.body.className !== `in-${now.tab}`) scrollTo(0, 0);
  document.body.className = `in-${now.tab}`;
  byId("sentence").textContent = now.lesson.sentence;
  byId("definition").textContent = now.lesson.definition;
  byId("next-lesson").textContent = lessonAfter(now.lesson) ? `Next: ${lessonAfter(now.lesson).name} →` : "Next: the laws →";
}

const lessonAfter = (lesson) => menus.lessons[menus.lessons.indexOf(lesson) + 1];

async function run(request, tab) {
  const [results, messages] = [byId("results"), byId("messages")];
  // Old results stay, dimmed, through a slip in typing, but not into another tab.
  if (request.ask !== asked?.ask) results.replaceChildren();
  [asked, slides] = [request, null];
  results.inert = true;
  clearErrors();
  messages.replaceChildren(...warningsOfLoss(NEEDS[tab]).map((it) => make("p", { class: "notice" }, it)));
  // The Lab asks again once its sheet is laid out.
  if (request.answers === null) return engine.stop(), showBusy(true, "Working…");
  const hear = (reply) => {
    if (reply.kind === "mark") return lab.show(reply);
    if (reply.kind === "puzzles") return offerPuzzles(reply);
    if (reply.kind === "notice") return messages.append(make("p", { class: "notice" }, reply.text));
    if (reply.kind === "error") return showError(reply.text);
    if (reply.kind === "board") return board.show(reply, request.puzzle);
    if (results.inert) results.replaceChildren();
    results.inert = false;
    (reply.kind === "deck" ? showDeck : VIEWS[reply.kind])(reply, results);
  };
  const ending = engine.ask(request, hear);
  showBusy(true, "Working…");
  const isWhole = await ending;
  if (asked === request) showBusy(false, isWhole ? "" : "Stopped.");
}

function showBusy(isBusy, status) {
  document.body.setAttribute("aria-busy", isBusy);
  byId("run").textContent = isBusy ? "Stop" : "Run";
  remark(status);
}

function remark(text, seconds) {
  byId("status").textContent = text;
  clearTimeout(remarking);
  if (seconds) remarking = setTimeout(() => remark(""), 1000 * seconds);
}

function offerPuzzles({ count, number }) {
  byId("which").hidden = count < 2;
  byId("puzzles").textContent = count;
  Object.assign(byId("which").control, { max: count, value: number });
}

function showDeck(deck, results) {
  slides = slideshow(deck, (step, isJump) => {
    steps.set(JSON.stringify(asked), step);
    write({ step: String(step) }, isJump);
  });
  results.append(slides.element);
  showStep();
  // On a phone the slides need the whole screen.
  const isTyping = document.activeElement.matches("textarea, input:not([type=checkbox])");
  if (!isTyping && matchMedia("(max-width: 800px)").matches) slides.element.scrollIntoView();
}

function showStep() {
  if (slides) steps.set(JSON.stringify(asked), slides.show(Number(state().step)));
}

/** Goes to another tab or action, at the step where the reader left it. */
function visit(changes) {
  const now = { ...state(), ...typed, ...changes };
  showTexts(now.tab, now.lesson);
  change({ ...changes, step: steps.get(JSON.stringify(requestOf(now)))?.toString() ?? null });
}

function fillMenus() {
  document.head.append(make("style", {}, menus.style));
  all("[data-options]").forEach((select) => select.append(...menus[select.dataset.options].map((it) => option(it))));
  for (const group of all("[data-ticks]")) {
    const field = group.dataset.ticks;
    group.append(...(menus[field] ?? []).map((value) => make("label", {}, make("input", { type: "checkbox", value }), value)));
    group.addEventListener("change", () => change({ [field]: [...group.querySelectorAll(":checked")].map((it) => it.value).join(",") }));
  }
  byId("lessons").append(...menus.lessons.map(({ name }) => make("button", { "data-lesson": name, click: () => change({ lesson: name }) }, name)));
  const described = ({ name, type, definition }) =>
    make("details", {}, make("summary", {}, make("b", {}, name), ` :: ${type}`), make("pre", {}, definition || "Built into the evaluator."));
  byId("functions").append(...menus.functions.map(described));
}

function listen() {
  const again = () => {
    asked = asked && { ask: asked.ask };
    change({}, false);
  };
  all("[data-tab]").forEach((it) => it.addEventListener("click", () => visit({ tab: it.dataset.tab })));
  all("[data-action]").forEach((it) => it.addEventListener("click", () => visit({ action: it.dataset.action })));
  for (const field of all("body [name]")) {
    field.addEventListener("input", () => (field.tagName === "SELECT" ? change : changeLater)({ [field.name]: field.value }, false));
  }
  byId("run").addEventListener("click", () => (engine.isBusy ? engine.stop() : again()));
  byId("next-lesson").addEventListener("click", () => {
    const next = lessonAfter(state().lesson);
    change(next ? { lesson: next.name } : { tab: "laws" });
  });
  byId("challenge").addEventListener("click", (event) => {
    event.preventDefault();
    const law = event.currentTarget.querySelector("code").textContent;
    change({ tab: "laws" });
    if (!fields.law.draft.isOwn) fields.law.replace(law);
    else if (!fields.law.draft.text.includes(law)) fields.law.append(law);
  });
  byId("share").addEventListener("click", async () => {
    change({ step: state().step ?? null }, false);
    remark(await copyLink(), 8);
  });
  addEventListener("popstate", () => {
    clearTimeout(pausing);
    typed = {};
    const now = state();
    showTexts(now.tab, now.lesson);
    // The help and the step in this address were for another puzzle.
    if (!isALink() && now.puzzle !== undefined && now.puzzle !== fields.puzzle.draft.text) write({ action: null, step: null }, false);
    follow();
  });
  addEventListener("keydown", (event) => {
    const isInALine = event.target.matches?.("input.code, [name]");
    if (event.key === "Enter" && (isInALine || event.ctrlKey || event.metaKey)) again();
    else if (event.key === "Escape") engine.stop();
    else slides?.key(event);
  });
  addEventListener("keyup", (event) => slides?.key(event));
}

async function start() {
  byId("tools").append(themeButton());
  const wasm = await unpackedWasm();
  engine = new Engine(wasm);
  await engine.ask({ ask: "menus" }, (reply) => (menus = reply));
  if (menus.kind === "error") throw new Error(menus.text);
  lab = new Lab(new Engine(wasm), (isTyping) => textChanged("answers", isTyping));
  fillMenus();
  setUpTexts(textChanged);
  board = new TypingBoard(byId("board"), fields.puzzle);
  listen();
  follow();
}

start().catch((error) => {
  byId("messages").append(make("pre", { class: "error" }, `This browser cannot run the playground: ${error.message}`));
  showBusy(false, "");
});
