// Moves bytes between the game's memory and the page.

/** @type {Uint8Array} */
let parcel = new Uint8Array();

/**
 * A view that is good until the game next runs.
 * @param {number} pointer
 * @param {number} length
 */
export function bytesAt(pointer, length) {
  return new Uint8Array(wasm_memory.buffer, pointer, length);
}

/**
 * @param {number} pointer
 * @param {number} length
 */
export function textAt(pointer, length) {
  return new TextDecoder().decode(bytesAt(pointer, length));
}

/**
 * Holds `contents` for the game to take.
 * @param {Uint8Array | string | null | undefined} contents
 * @returns {number} Their length in bytes, or -1 for nothing.
 */
export function offer(contents) {
  if (contents === null || contents === undefined) {
    return -1;
  }
  parcel = typeof contents === "string" ? new TextEncoder().encode(contents) : contents;
  return parcel.length;
}

/**
 * @param {number} pointer
 * @param {number} length
 */
export function parcel_take(pointer, length) {
  bytesAt(pointer, length).set(parcel);
  parcel = new Uint8Array();
}
