// Draws characters that the game's own font lacks with the browser's fonts.

import { offer } from "./memory.js";

const pen = /** @type {CanvasRenderingContext2D} */ (
  document.createElement("canvas").getContext("2d", { willReadFrequently: true })
);

/**
 * Draws a character and offers `[width, height, left, top, advance]`.
 * @param {number} codePoint
 * @param {number} pixels
 */
export function glyph_measure(codePoint, pixels) {
  const letter = String.fromCodePoint(codePoint);
  const font = `600 ${pixels}px sans-serif`;
  pen.font = font;
  const metrics = pen.measureText(letter);
  const left = -Math.ceil(metrics.actualBoundingBoxLeft);
  const top = Math.ceil(metrics.actualBoundingBoxAscent);
  const width = Math.ceil(metrics.actualBoundingBoxRight) - left;
  const height = Math.ceil(metrics.actualBoundingBoxDescent) + top;
  if (width <= 0 || height <= 0) {
    return offer(null);
  }
  // Resizing clears the canvas, and forgets its font.
  Object.assign(pen.canvas, { width, height });
  pen.font = font;
  pen.fillText(letter, -left, top);
  return offer(JSON.stringify([width, height, left, top, metrics.width]));
}

/** Offers the ink of the character that was last drawn. */
export function glyph_coverage() {
  const { data } = pen.getImageData(0, 0, pen.canvas.width, pen.canvas.height);
  return offer(new Uint8Array(data.filter((_, index) => index % 4 === 3)));
}
