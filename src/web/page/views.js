// How each kind of reply is laid out. A view is given the reply, and the element that holds the results.

/** The child of this class, which is made if there is none yet. */
const part = (parent, name, tag = "div") =>
  parent.querySelector(`:scope > .${name}`) ?? parent.appendChild(make(tag, { class: name }));

/** A value under its name: drawn if it is made of matrices, and otherwise as text. */
function card({ name, note, text, drawings, side }, caption = make("code", {}, name)) {
  const figure = make("figure", { class: "card" }, make("figcaption", {}, caption),
    drawings ? make("div", { class: "matrices" }, drawings.map((it) => drawing(it, name))) : make("pre", {}, text),
    note && make("p", { class: "soft" }, note));
  figure.style.setProperty("--side", side ?? 4);
  figure.classList.toggle("several", drawings?.length > 1);
  return figure;
}

const stageName = ({ name }, otherwise) => make("span", {}, name ? ["after ", make("code", {}, name)] : otherwise);

function download(file, name) {
  const href = `data:image/svg+xml;charset=utf-8,${encodeURIComponent(file)}`;
  return make("a", { class: "screen-only soft", href, download: name }, "Save as SVG");
}

function counterexample({ counterexample: text, witness }) {
  if (!witness) return [make("h3", {}, "A counterexample"), make("pre", {}, text)];
  const [left, right] = witness.sides.map((it) => card(it));
  const inputs = witness.inputs.map((it) => card(it, make("span", {}, "Take ", make("code", {}, it.name), " to be")));
  return [
    make("h3", {}, "A counterexample"),
    make("div", { class: "cards" }, inputs, make("div", { class: "sides" }, left, make("b", { class: "unequal" }, "≠"), right)),
    make("p", { class: "contrast" }, witness.contrast),
    make("details", { class: "screen-only" }, make("summary", { class: "soft" }, "As text"), make("pre", {}, text)),
  ];
}

/** `LINE:COLUMN`, from the start of a message. */
const placeOf = (message) => message.match(/^\d+(:\d+)?/)?.[0] ?? "";

function clearErrors() {
  all("[data-errors]").forEach((it) => it.replaceChildren());
  Object.values(fields).forEach((it) => it.mark([]));
}

/** A message that starts with the name of a field goes under that field. */
function showError(text) {
  const name = text.split(":")[0];
  const home = all("[data-errors]").find((it) => it.dataset.errors.split(" ").includes(name) && !it.closest("[hidden]"));
  (home ?? byId("messages")).append(make("pre", { class: "error" }, text));
  if (!home) return;
  // The grid is that of an earlier text.
  byId("board").inert = true;
  if (Object.hasOwn(fields, name)) fields[name].mark([""]);
  if (text.includes(" --") || name !== "puzzle") byId("more").open ||= Boolean(home.closest("aside"));
  const click = () => home.scrollIntoView({ block: "center" });
  if (home.closest("aside")) byId("messages").append(make("button", { class: "pointer", click }, `The ${name} has an error ↓`));
}

/** A message about a line of an editor, which is marked there. A click on it goes to the line. */
function faultIn(editor, name, message, results) {
  const place = placeOf(message);
  editor.mark([...results.querySelectorAll("[data-place]")].map((it) => it.dataset.place).concat(place));
  return make("pre", { class: "error", "data-place": place, title: "Go to this line", click: () => editor.goTo(parseInt(place)) }, name + message);
}

const VIEWS = {
  stage(reply, results) {
    part(results, "cards").append(card(reply, stageName(reply, "the puzzle")));
  },

  value(reply, results) {
    const made = card(reply, stageName(reply, "the value"));
    made.classList.add("value");
    part(results, "cards").append(made);
  },

  finding(reply, results) {
    const { ok, name, statement, standing, verdict, grounds, message, line, lesson, notices, proof } = reply;
    if (standing === "unreadable") return results.append(faultIn(fields.law, "law:", message, results));
    // There is no need to point out where an equation is false as a whole.
    const isPlain = standing === "false" && line === null;
    results.append(make("article", { class: `finding ${ok ? "good" : "bad"}` },
      make("header", {}, make("b", { class: "badge" }, verdict), make("code", {}, statement),
        make("span", { class: "soft" }, name === statement ? grounds : `${name}: ${grounds}`)),
      ...notices.map((it) => make("p", { class: "soft" }, `Note: ${it}`)),
      proof && make("details", {}, make("summary", {}, "The proof"), make("pre", {}, proof)),
      message && !isPlain && faultIn(fields.law, "law:", message, results),
      reply.counterexample && counterexample(reply),
      lesson && make("p", { class: "lesson" }, lesson)));
  },

  table({ columns }, results) {
    const heading = make("tr", {}, columns.map((it) => make("th", {}, it)));
    part(part(results, "race"), "standings").append(make("table", {}, make("thead", {}, heading), make("tbody")));
  },

  row({ cells, gaveUp }, results) {
    results.querySelector("tbody").append(make("tr", { class: gaveUp ? "gave-up" : "" }, cells.map((it) => make("td", {}, it))));
  },

  conclusion({ text, ok }, results) {
    results.querySelector(".standings").append(make("p", { class: ok ? "conclusion" : "conclusion error" }, text));
  },

  plot({ svg, table }, results) {
    part(part(results, "race"), "plot", "figure").replaceChildren(
      make("div", {}, drawing(svg, "The rungs, as more and more cells are blanked")),
      make("figcaption", { class: "soft" }, "The same race, from the solution with ever more cells blanked. ", download(svg, "race.svg")),
      make("details", { class: "screen-only" }, make("summary", { class: "soft" }, "As a table"), make("pre", {}, table)));
  },

  verdict({ text, ok }, results) {
    const heading = part(results, "verdict", "h2");
    heading.textContent = text;
    heading.classList.toggle("bad", !ok);
    results.prepend(heading);
  },

  reason({ text }, results) {
    results.append(make("p", { class: "notice" }, text));
  },

  nudge({ text }, results) {
    results.append(make("p", { class: "notice nudge" }, text));
  },

  grid({ name, savedAs, line, file, drawing: svg }, results) {
    const figure = make("figure", { class: "card grid" }, make("figcaption", {}, make("span", {}, name), download(file, savedAs)),
      drawing(svg, name), make("code", { class: "line soft screen-only" }, line));
    part(results, "grids").append(figure);
  },
};
