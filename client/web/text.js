// Draws and decodes text that the game's own code cannot.

const pen = /** @type {CanvasRenderingContext2D} */ (
  document.createElement("canvas").getContext("2d", { willReadFrequently: true })
);

/** @param {number} pixels */
function setFont(pixels) {
  pen.font = `600 ${pixels}px sans-serif`;
  pen.fillStyle = "white";
}

lend({
  /**
   * Draws one line, and offers `[width, height, left, top, advance]`.
   * @param {number} pointer
   * @param {number} length
   * @param {number} pixels
   */
  text_draw(pointer, length, pixels) {
    // Between these two marks, a line takes its direction from its first letter.
    const run = `\u2068${textAt(pointer, length)}\u2069`;
    setFont(pixels);
    const metrics = pen.measureText(run);
    const left = -Math.ceil(metrics.actualBoundingBoxLeft);
    const top = Math.ceil(metrics.actualBoundingBoxAscent);
    const width = Math.ceil(metrics.actualBoundingBoxRight) - left;
    const height = Math.ceil(metrics.actualBoundingBoxDescent) + top;
    if (width <= 0 || height <= 0) {
      return offer(null);
    }
    // Resizing clears the canvas, and forgets its font.
    Object.assign(pen.canvas, { width, height });
    setFont(pixels);
    pen.fillText(run, -left, top);
    return offer(JSON.stringify([width, height, left, top, metrics.width]));
  },

  /** Offers the line that was last drawn. */
  text_pixels: () => offer(new Uint8Array(pen.getImageData(0, 0, pen.canvas.width, pen.canvas.height).data.buffer)),

  /**
   * @param {number} pointer
   * @param {number} length
   */
  text_decode(pointer, length) {
    const bytes = bytesAt(pointer, length);
    const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.subarray(0, 2).join()];
    return offer(new TextDecoder(encoding).decode(bytes));
  },
});
