// The reader's texts: which draft each field holds, and the menus that offer others.

/** The texts that a link may carry. */
const LINKED = ["example", "pipeline", "law", "rival", "puzzle"];

const PUT_AWAY = "Your text has been replaced. Undo brings it back, and so does “Your earlier texts” in the menu.";

/** What each tab opens on, until the reader chooses a puzzle. */
const OPENING_PUZZLES = { race: "passes", trace: "needs-search", solve: "needs-search" };

const fields = {};
const drafts = new Map();

const entries = (name) => (menus[name] ?? []).flatMap((group) => group.entries ?? []);

function draftOf(key, opening, isExample) {
  if (!drafts.has(key)) drafts.set(key, new Draft(key, opening, isExample));
  return drafts.get(key);
}

/** `changed(name, isTyping)` is told of each change that the reader makes to a text. */
function setUpTexts(changed) {
  for (const name of ["example", "pipeline", "rival", "puzzle", "sheet"]) fields[name] = new Field(byId(name), (it) => changed(name, it));
  fields.law = new Editor(byId("law"), (it) => changed("law", it), "laws.calc");
  if (BUILT_IN_SHEET) menus.sheet = [{ name: "Sheets", entries: [{ name: document.title, text: BUILT_IN_SHEET }] }];
  for (const name of ["pipeline", "law", "rival", "puzzle", "sheet"]) {
    const opening = entries(name)[0]?.text ?? "filter complete . expand . prune . prune . choices";
    const isExample = (text) => text === opening || entries(name).some((it) => it.text === text);
    // A page with a sheet of its own opens on that, whatever other copies of the page have stored.
    fields[name].hold(draftOf(name === "sheet" && BUILT_IN_SHEET ? `sheet:${opening}` : name, opening, isExample));
  }
  for (const select of all("[data-fills]")) {
    const name = select.dataset.fills;
    const group = ({ name, entries }) => make("optgroup", { label: name }, entries.map((it) => option(it.text, it.name)));
    const own = make("optgroup", { label: "Your earlier texts", class: "shelf" });
    select.append(make("option", { value: "", disabled: "" }, select.getAttribute("aria-label") + "…"), own, ...(menus[name] ?? []).map(group));
    select.addEventListener("change", () => offer(name, select.value, select.selectedOptions[0].parentElement === own));
  }
  byId("put-away").textContent = PUT_AWAY;
  byId("add-law").addEventListener("click", () => {
    byId("reading").hidden = true;
    fields.law.append(byId("reading").querySelector("pre").textContent);
  });
  byId("close-law").addEventListener("click", () => (byId("reading").hidden = true));
}

const option = (value, label = value) => make("option", { value }, label);

/** A built-in law is shown beside the reader's own text, and not in its place. */
function offer(name, text, isFromShelf) {
  const isBeside = name === "law" && fields.law.draft.isOwn && !isFromShelf;
  byId("reading").hidden = !isBeside;
  byId("reading").querySelector("pre").textContent = text;
  if (!isBeside) fields[name].replace(text);
}

/** Makes each field and menu agree with its draft. */
function showTexts(tab, lesson) {
  fields.puzzle.draft.opening = entries("puzzle").find((it) => it.name.startsWith(`${OPENING_PUZZLES[tab] ?? "tiny"}:`)).text;
  fields.example.hold(draftOf(`example:${lesson.name}`, lesson.example));
  Object.values(fields).forEach((it) => it.refresh());
  for (const select of all("[data-fills]")) {
    const { text, shelf } = fields[select.dataset.fills].draft;
    const summary = (it) => `${it.trim().replaceAll(/\s+/g, " ").slice(0, 40)} (${it.length} characters)`;
    select.querySelector(".shelf").replaceChildren(...shelf.map((it) => option(it, summary(it))));
    select.querySelector(".shelf").hidden = shelf.length === 0;
    select.value = entries(select.dataset.fills).some((it) => it.text === text) ? text : "";
  }
}

/** A link that names more than a tab means that tab's examples for any text that it leaves out. */
function takeTextsOfLink(needed) {
  const isSpecific = [...address().keys()].some((it) => it !== "tab" && it !== "lesson");
  const take = (name) => {
    const text = address().get(name) ?? (isSpecific && needed.includes(name) ? fields[name].draft.opening : null);
    return text !== null && (text !== fields[name].draft.text || address().has(name)) && fields[name].draft.replace(text);
  };
  if (LINKED.filter(take).length > 0) byId("put-away").hidden = false;
}

/** Why a text might be lost, if it might. */
function warningsOfLoss(names) {
  const warning = (name) => {
    const { text, isSafe } = fields[name].draft;
    if (!isSafe) return "The browser would not store this text, so save it before you close the page.";
    return LINKED.includes(name) && text.length > LONGEST && `The ${name} is too long for the address, so a link leaves it out.`;
  };
  return names.filter((name) => name in fields).map(warning).filter(Boolean);
}
