// The playground. The address is the state: a field writes to it, and all that is shown is read from it.

const byId = (id) => document.getElementById(id);
const all = (selector) => [...document.querySelectorAll(selector)];

const TABS = all("[data-tab]").map((it) => it.dataset.tab);

/** What each tab opens on, until the reader chooses a puzzle. */
const OPENING_PUZZLES = { pipeline: "tiny", laws: "tiny", race: "passes", trace: "needs-search", solve: "lines" };

/** The fields that a tab's answer depends on. */
const PUZZLE = ["puzzle", "rules", "box", "form", "number"];
const NEEDS = {
  pipeline: ["pipeline", ...PUZZLE],
  laws: ["law", "seed"],
  race: ["rungs", "rival", "measure", ...PUZZLE],
  trace: ["solver", ...PUZZLE],
  solve: PUZZLE,
};

/** How long typing must pause before the work starts, in milliseconds. */
const PAUSE = 450;

/** A browser drops a very long address, so a longer text than this stays out of it, in `unwritten`. */
const LONGEST = 100_000;
const unwritten = {};

let engine, menus;
/** The slides on show, the request that the results answer, and the timer of a pause in typing. */
let slides, asked, pausing;

const entries = (field) => menus[field].flatMap((group) => group.entries);
const address = () => new URLSearchParams(location.hash.slice(1));

function state() {
  const written = Object.fromEntries(address());
  const tab = TABS.includes(written.tab) ? written.tab : TABS[0];
  return {
    action: "solve",
    pipeline: entries("pipeline")[0].text,
    law: entries("law")[0].text,
    puzzle: entries("puzzle").find((it) => it.name.startsWith(`${OPENING_PUZZLES[tab]}:`)).text,
    rungs: menus.rungs.join(","),
    rival: "filter complete . expand . prune . prune . choices",
    ...unwritten,
    ...written,
    tab,
  };
}

/** Writes to the address. `null` takes a field out. Back undoes a change that `isJump`. */
function write(changes, isJump) {
  const fields = address();
  for (const [name, value] of Object.entries(changes)) {
    delete unwritten[name];
    if (value?.length > LONGEST) unwritten[name] = value;
    if (value === null || name in unwritten) fields.delete(name);
    else fields.set(name, value);
  }
  if (`#${fields}` !== location.hash) history[isJump ? "pushState" : "replaceState"](null, "", `#${fields}`);
}

/** What is typed but not yet written goes in first, so that nothing typed is lost. */
let typed = {};
function change(changes, isJump = true) {
  clearTimeout(pausing);
  write({ step: null, ...typed, ...changes }, isJump);
  typed = {};
  follow();
}

/** Makes the page agree with the address. */
function follow() {
  const now = state();
  all("[data-in]").forEach((it) => (it.hidden = !it.dataset.in.split(" ").includes(now.tab)));
  all("[data-tab]").forEach((it) => it.setAttribute("aria-pressed", it.dataset.tab === now.tab));
  all("[data-action]").forEach((it) => it.setAttribute("aria-pressed", it.dataset.action === now.action));
  all("[data-ticks] input").forEach((it) => (it.checked = (now[it.closest("[data-ticks]").dataset.ticks] ?? "").split(",").includes(it.value)));
  all("[data-fills]").forEach((it) => (it.value = entries(it.dataset.fills).find(({ text }) => text === now[it.dataset.fills])?.text ?? ""));
  for (const field of all("body [name]")) {
    // Setting the same value again would move the caret.
    if (field.value !== (now[field.name] ?? "")) field.value = now[field.name] ?? "";
    fit(field);
  }
  byId("more").open ||= Boolean(now.rules || now.box || now.form);
  const request = { ask: now.tab === "solve" ? now.action : now.tab };
  NEEDS[now.tab].forEach((name) => (request[name] = now[name]));
  if (JSON.stringify(request) === JSON.stringify(asked)) slides?.show(Number(now.step));
  else run(request);
}

function fit(field) {
  const least = { law: 1, rival: 1, puzzle: 9 }[field.name];
  if (least) field.rows = Math.max(least, Math.min(field.value.split("\n").length, 16));
}

async function run(request) {
  const [results, messages] = [byId("results"), byId("messages")];
  // Old results stay, dimmed, through a slip in typing, but not into another tab.
  if (request.ask !== asked?.ask) results.replaceChildren();
  [asked, slides] = [request, null];
  results.inert = true;
  const tooLong = (name) => make("p", { class: "notice" }, `The ${name} is too long for the address, so a link or a reload loses it.`);
  messages.replaceChildren(...Object.keys(unwritten).map(tooLong));
  const hear = (reply) => {
    if (reply.kind === "puzzles") return offerPuzzles(reply);
    if (reply.kind === "notice") return messages.append(make("p", { class: "notice" }, reply.text));
    if (reply.kind === "error") return messages.append(make("pre", { class: "error" }, reply.text));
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
  byId("status").textContent = status;
}

function offerPuzzles({ count, number }) {
  byId("which").hidden = count < 2;
  byId("puzzles").textContent = count;
  Object.assign(byId("which").control, { max: count, value: number });
}

function showDeck(deck, results) {
  slides = slideshow(deck, (step, isJump) => write({ step }, isJump));
  results.append(slides.element);
  slides.show(Number(state().step));
}

function fillMenus() {
  document.head.append(make("style", {}, menus.style));
  const option = (value, label = value) => make("option", { value }, label);
  for (const select of all("[data-fills]")) {
    const field = select.dataset.fills;
    const group = ({ name, entries }) => make("optgroup", { label: name }, entries.map((it) => option(it.text, it.name)));
    select.append(make("option", { value: "", disabled: "" }, "Choose an example…"), ...menus[field].map(group));
    const leftOver = field === "puzzle" ? { number: null, box: null, form: null } : {};
    select.addEventListener("change", () => change({ ...leftOver, [field]: select.value }));
  }
  all("[data-options]").forEach((select) => select.append(...menus[select.dataset.options].map((it) => option(it))));
  for (const group of all("[data-ticks]")) {
    const field = group.dataset.ticks;
    group.append(...menus[field].map((value) => make("label", {}, make("input", { type: "checkbox", value }), value)));
    group.addEventListener("change", () => change({ [field]: [...group.querySelectorAll(":checked")].map((it) => it.value).join(",") }));
  }
  byId("functions").append(...menus.functions.flatMap(({ name, type }) => [make("dt", {}, name), make("dd", {}, type)]));
}

function listen() {
  const again = () => {
    asked = asked && { ask: asked.ask };
    change({}, false);
  };
  all("[data-tab]").forEach((it) => it.addEventListener("click", () => change({ tab: it.dataset.tab })));
  all("[data-action]").forEach((it) => it.addEventListener("click", () => change({ action: it.dataset.action })));
  for (const field of all("body [name]")) {
    field.addEventListener("input", () => {
      typed[field.name] = field.value;
      fit(field);
      clearTimeout(pausing);
      pausing = setTimeout(() => change({}, false), field.tagName === "SELECT" ? 0 : PAUSE);
    });
    field.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && (field.tagName === "INPUT" || event.ctrlKey || event.metaKey)) again();
    });
  }
  byId("run").addEventListener("click", () => (engine.isBusy ? engine.stop() : again()));
  byId("challenge").addEventListener("click", (event) => {
    event.preventDefault();
    change({ tab: "laws", law: event.currentTarget.querySelector("code").textContent });
  });
  byId("share").addEventListener("click", async () => {
    if (Object.keys(typed).length > 0) change({}, false);
    const isCopied = await navigator.clipboard?.writeText(location.href).then(() => true, () => false);
    byId("status").textContent = isCopied ? "Copied." : "Copy the address bar.";
  });
  addEventListener("hashchange", () => {
    clearTimeout(pausing);
    typed = {};
    follow();
  });
  addEventListener("keydown", (event) => (event.key === "Escape" ? engine.stop() : slides?.key(event)));
  addEventListener("keyup", (event) => slides?.key(event));
}

async function start() {
  byId("tools").append(themeButton());
  engine = new Engine(await unpackedWasm());
  await engine.ask({ ask: "menus" }, (reply) => (menus = reply));
  if (menus.kind === "error") throw new Error(menus.text);
  fillMenus();
  listen();
  follow();
}

start().catch((error) => {
  byId("messages").append(make("pre", { class: "error" }, `This browser cannot run the playground: ${error.message}`));
  showBusy(false, "");
});
