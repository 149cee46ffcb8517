// Lends functions to the game, and moves bytes between its memory and the page.
//
// server/build.rs joins miniquad's gl.js and these scripts into one module, so they share a scope.

/** The functions that client/src/platform/web/bridge.rs declares. @type {WebAssembly.ModuleImports} */
const lent = {};
/** @type {Uint8Array} */
let offered = new Uint8Array();
/** Input that does not come through the canvas. @type {{kind: string, contents?: Uint8Array | string}[]} */
const events = [];
/** @type {Uint8Array | string | undefined} */
let eventContents;
let isRunning = false;

/** @param {WebAssembly.ModuleImports} functions */
function lend(functions) {
  Object.assign(lent, functions);
}

/**
 * A view that is good until the game next runs.
 * @param {number} pointer
 * @param {number} length
 */
function bytesAt(pointer, length) {
  return new Uint8Array(wasm_memory.buffer, pointer, length);
}

/**
 * @param {number} pointer
 * @param {number} length
 */
function textAt(pointer, length) {
  return new TextDecoder().decode(bytesAt(pointer, length));
}

/**
 * Holds `contents` for the game to take.
 * @param {Uint8Array | string | null | undefined} contents
 * @returns {number} Their length in bytes, or -1 for nothing.
 */
function offer(contents) {
  if (contents === null || contents === undefined) {
    return -1;
  }
  offered = typeof contents === "string" ? new TextEncoder().encode(contents) : contents;
  return offered.length;
}

/**
 * Queues an event, of a kind that client/src/platform/web/page.rs knows, for the next frame.
 * @param {string} kind
 * @param {Uint8Array | string} [contents]
 */
function report(kind, contents) {
  events.push({ kind, contents });
}

/**
 * Runs a frame at once. Browsers let a page copy, open a dialog or bring up the keyboard only
 * while it handles the click or key press that asked for it.
 */
function runFrame() {
  if (isRunning) {
    wasm_exports.frame();
  }
}

lend({
  /**
   * @param {number} pointer
   * @param {number} length
   */
  buffer_take(pointer, length) {
    bytesAt(pointer, length).set(offered);
    offered = new Uint8Array();
  },

  event_next() {
    const event = events.shift();
    eventContents = event?.contents;
    return offer(event?.kind);
  },

  event_contents: () => offer(eventContents),
});
