// The crate, in a worker. Ending the worker is the one way to stop work that never yields.

/** The module, which the builder has deflated and written in base 64. */
function unpackedWasm() {
  const text = atob(document.getElementById("wasm").textContent);
  const packed = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) packed[at] = text.charCodeAt(at);
  return new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"))).arrayBuffer();
}

class Engine {
  #script = URL.createObjectURL(new Blob([document.getElementById("worker").textContent], { type: "text/javascript" }));
  #wasm;
  #worker = null;
  #finish = null;

  constructor(wasm) {
    this.#wasm = wasm;
  }

  get isBusy() {
    return this.#finish !== null;
  }

  /** Stops any earlier work, and gives each reply to `hear`. Resolves to whether it ran to its end. */
  ask(request, hear) {
    this.stop();
    if (!this.#worker) {
      this.#worker = new Worker(this.#script);
      this.#worker.postMessage({ wasm: this.#wasm });
    }
    const worker = this.#worker;
    worker.onmessage = ({ data }) => (data === null ? this.#end(true) : hear(JSON.parse(data)));
    worker.onerror = (event) => {
      // Out of memory or of stack. Nothing in that worker can be trusted again.
      event.preventDefault();
      hear({ kind: "error", text: `the work could not go on: ${event.message ?? "no worker could be started"}` });
      this.#discard();
      this.#end(true);
    };
    worker.postMessage({ request: JSON.stringify(request) });
    return new Promise((resolve) => (this.#finish = resolve));
  }

  stop() {
    if (!this.isBusy) return;
    this.#discard();
    this.#end(false);
  }

  #discard() {
    this.#worker.onmessage = this.#worker.onerror = null;
    this.#worker.terminate();
    this.#worker = null;
  }

  #end(isWhole) {
    const finish = this.#finish;
    this.#finish = null;
    finish(isWhole);
  }
}
