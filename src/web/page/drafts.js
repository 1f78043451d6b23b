// What the reader has typed. It is stored at every key, and a text that another replaces goes on a shelf.

/** A store as two functions. A browser may refuse storage, and then a text lasts only as long as the page. */
function guarded(store) {
  const attempt = (use) => {
    try { return use(window[store]); } catch { return null; }
  };
  return {
    get: (key) => attempt((it) => JSON.parse(it.getItem(`pearl:${key}`))),
    set: (key, value) => attempt((it) => (it.setItem(`pearl:${key}`, JSON.stringify(value)), true)),
  };
}

/** One outlives the tab, and is shared with other tabs. The other is this tab's own, and outlives a reload. */
const [lasting, inThisTab] = ["localStorage", "sessionStorage"].map(guarded);

/** How many replaced texts are kept for one field. */
const SHELF_LENGTH = 30;

/** A pause this long, in milliseconds, ends a run of typing that Undo takes back at once. */
const UNDO_PAUSE = 700;

/** The text of one field, with its history. */
class Draft {
  #key;
  #past = [];
  #future = [];
  #typedAt = -Infinity;
  #isExample;
  /** The last text that this page stored or found stored. Any other was written by another tab. */
  #stored;
  /** Texts that the browser would not store. */
  #unstored = [];

  /** `isExample` tells a text that is not the reader's own, and so need not be kept. */
  constructor(key, opening, isExample = (text) => text === opening) {
    this.#key = key;
    this.#isExample = isExample;
    this.#stored = lasting.get(key);
    /** Null until something is typed or chosen. */
    this.chosen = inThisTab.get(key) ?? this.#stored;
    this.opening = opening;
    this.isSafe = true;
  }

  get text() {
    return this.chosen ?? this.opening;
  }

  get isOwn() {
    return this.#isOwn(this.text);
  }

  get shelf() {
    return [...this.#unstored, ...(lasting.get(`${this.#key}:shelf`) ?? [])].filter((it) => it !== this.text);
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  type(text) {
    // Undo does not outlive the page, and one key can wipe a selection.
    if (this.text.length > 20 && 2 * text.length < this.text.length) this.#shelve(this.text);
    if (performance.now() - this.#typedAt > UNDO_PAUSE) this.#remember();
    this.#typedAt = performance.now();
    this.#set(text);
  }

  /** A change that is a step of its own for Undo. */
  edit(text) {
    this.#remember();
    this.#set(text);
  }

  /** True if a text of the reader's own went on the shelf. */
  replace(text) {
    const isPutAway = this.isOwn && text !== this.text;
    if (isPutAway) this.#shelve(this.text);
    if (text === this.text) this.#set(text);
    else this.edit(text);
    return isPutAway;
  }

  undo() {
    this.#step(this.#past, this.#future);
  }

  redo() {
    this.#step(this.#future, this.#past);
  }

  #step(from, to) {
    if (from.length === 0) return;
    to.push(this.text);
    this.#typedAt = -Infinity;
    this.#set(from.pop());
  }

  #remember() {
    this.#past.push(this.text);
    this.#future = [];
    this.#typedAt = -Infinity;
  }

  #isOwn(text) {
    return Boolean(text?.trim()) && !this.#isExample(text);
  }

  #set(text) {
    const found = lasting.get(this.#key);
    if (found !== this.#stored) this.#shelve(found);
    this.chosen = text;
    inThisTab.set(this.#key, text);
    this.isSafe = lasting.set(this.#key, text) ?? false;
    this.#stored = this.isSafe ? text : found;
  }

  #shelve(text) {
    if (!this.#isOwn(text)) return;
    const others = (lasting.get(`${this.#key}:shelf`) ?? []).filter((it) => it !== text);
    if (!lasting.set(`${this.#key}:shelf`, [text, ...others].slice(0, SHELF_LENGTH))) this.#unstored.unshift(text);
  }
}
