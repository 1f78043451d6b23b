// Stepping through a deck of slides, as `report/page.rs` makes it.

/** Page Up and Page Down are what a presenter's remote control sends. */
const STEP_KEYS = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1, End: Infinity, Home: -Infinity };

/** The drawing and its key, and a function that shows any slide's pieces in them. */
function slideBoard(deck) {
  const svg = drawing(deck.drawing, "The matrix of choices");
  const key = slideKey(deck);
  const shown = new Uint8Array(deck.pieces.length);
  const toggle = (slide) => deck.slides[slide].toggles.forEach((piece) => (shown[piece] ^= 1));
  let at = -1;
  const draw = (wanted) => {
    while (at < wanted) toggle(++at);
    while (at > wanted) toggle(at--);
    svg.innerHTML = deck.pieces.filter((_, piece) => shown[piece]).join("");
    deck.key.forEach(({ pieces }, entry) => key.children[entry].classList.toggle("unused", !pieces.some((it) => shown[it])));
    reveal();
  };
  const board = make("div", { class: "board" }, svg);
  // The whole grid is shown, unless the reader asks for small marks to be enlarged. Then it scrolls.
  let isWanted = false;
  const resize = () => {
    const room = board.offsetWidth / deck.legibleWidth;
    const isEnlarged = room < 1.5 && isWanted;
    svg.style.minWidth = isEnlarged ? `${deck.legibleWidth * (room < 1 ? 1 : 1.8)}px` : "";
    Object.assign(zoom, { hidden: room >= 1.5, textContent: isEnlarged ? "Fit" : "Enlarge" });
    reveal();
  };
  const reveal = () => {
    const mark = [".placed", ".struck", ".fault", ".focus"].map((it) => svg.querySelector(it)).find(Boolean);
    if (!mark || !svg.style.minWidth) return;
    const [its, own] = [mark, board].map((it) => it.getBoundingClientRect());
    board.scrollBy(its.x + its.width / 2 - own.x - own.width / 2, its.y + its.height / 2 - own.y - own.height / 2);
  };
  const click = () => {
    isWanted = !isWanted;
    resize();
  };
  const zoom = make("button", { class: "zoom", hidden: "", click });
  new ResizeObserver(() => requestAnimationFrame(resize)).observe(board);
  return { board, key, zoom, draw, shape: svg.viewBox.baseVal.width / svg.viewBox.baseVal.height };
}

const ruleList = (rules) => rules.length > 0 && make("ul", { class: "rules soft" }, rules.map((rule) => make("li", {}, rule)));

const slideKey = (deck) => make("ul", { class: "key soft", "aria-label": "Key" },
  deck.key.map(({ sample, meaning }) => make("li", {}, drawing(sample, "sample"), meaning)),
  deck.notation.map(([written, meaning]) => make("li", {}, make("code", {}, written), `means ${meaning}`)));

/**
 * The element, a function that shows a step, and a handler for keys. Steps count from 1.
 * `moved(step, isJump)` is told wherever the reader comes to rest.
 */
function slideshow(deck, moved, ...buttons) {
  const last = deck.slides.length;
  const { board, key: legend, zoom, draw, shape } = slideBoard(deck);
  const slider = make("input", { type: "range", min: 1, max: last, value: 1, "aria-label": "Step" });
  const counter = make("output", { class: "counter" });
  const story = make("section", { "aria-live": "polite" });
  const go = (step, isJump = false) => moved(show(step), isJump);
  const arrow = (label, sign, by) =>
    make("button", { "aria-label": label, title: label, click: () => go(slider.valueAsNumber + by) }, sign);
  const [back, next] = [arrow("Previous step", "←", -1), arrow("Next step", "→", 1)];
  const tree = searchTree(deck.slides, (slide) => go(slide + 1, true));

  function show(wanted) {
    const step = Math.max(1, Math.min(Math.trunc(wanted) || 1, last));
    const { heading, equation, detail, aside, node, refersTo } = deck.slides[step - 1];
    const reference = (slide, at) => make("button", { click: () => go(slide + 1, true) }, `Solution ${at + 1}`);
    slider.value = step;
    counter.textContent = `${step} / ${last}`;
    back.setAttribute("aria-disabled", step === 1);
    next.setAttribute("aria-disabled", step === last);
    story.className = `story ${node?.fate ?? ""}`;
    story.replaceChildren(
      make("h3", {}, heading), make("code", {}, equation), make("p", { class: "detail" }, detail),
      make("p", { class: "soft" }, aside), make("div", { class: "references" }, refersTo.map(reference)));
    draw(step - 1);
    tree?.mark(node?.number);
    return step;
  }

  // A browser allows only so many changes of address a second, so a drag or a held key is told once.
  slider.addEventListener("input", () => show(slider.valueAsNumber));
  slider.addEventListener("change", () => go(slider.valueAsNumber));
  const key = (event) => {
    // A menu that has just been used still has the focus, and keeps only ↑ and ↓.
    const isTyping = event.target.matches?.("textarea, input:not([type=range], [type=checkbox])");
    if (!(event.key in STEP_KEYS) || isTyping || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const by = STEP_KEYS[event.key];
    if (event.type === "keyup") go(slider.valueAsNumber);
    else if (event.repeat) show(slider.valueAsNumber + by);
    else go(slider.valueAsNumber + by, !Number.isFinite(by));
  };

  const slides = make("div", { class: "slides" },
    make("header", {}, make("h2", {}, deck.title), zoom, buttons),
    make("nav", { "aria-label": "Steps" }, back, next, slider, counter),
    board,
    make("div", { class: "rest" }, story, tree?.figure, ruleList(deck.rules), legend));
  counter.style.width = `${2 * String(last).length + 2}ch`;
  slides.style.setProperty("--shape", shape);
  return { element: make("div", { class: "slides-frame" }, slides), show, key };
}
