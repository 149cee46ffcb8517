// The real text field that lies over the canvas, so that phones bring up their keyboard.

const input = /** @type {HTMLInputElement} */ (document.querySelector("#field"));
/** The text as it was last handed to the game. */
let agreed = "";

/**
 * Places the field, and offers its text. The game's own text wins if the game has changed it.
 * @param {number} pointer
 * @param {number} length
 */
function field_show(pointer, length) {
  /** @type {{label: string, text: string, shares: number[]}} */
  const { label, text, shares } = JSON.parse(textAt(pointer, length));
  const [left, top, width, height] = shares.map((share) => share * canvas.clientWidth);
  const fontSize = Math.max(MIN_FONT_PIXELS, height * FONT_SHARE_OF_HEIGHT);
  for (const [name, pixels] of Object.entries({ left, top, width, height, "font-size": fontSize })) {
    input.style.setProperty(name, `${pixels}px`);
  }
  if (input.hidden || input.ariaLabel !== label) {
    Object.assign(input, { hidden: false, ariaLabel: label, value: text }).focus();
  } else if (text !== agreed) {
    input.value = text;
  }
  agreed = input.value;
  return offer(agreed);
}

function field_hide() {
  if (!input.hidden) {
    input.hidden = true;
  }
}

lend({ field_show, field_hide });
