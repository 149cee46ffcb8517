// The real text field that lies over the canvas, so that phones bring up their keyboard.

import { offer, textAt } from "./memory.js";

/** Keys that belong to the menu around the field. */
const MENU_KEYS = ["Enter", "Escape", "Tab", "ArrowUp", "ArrowDown"];
/** Below this size, iOS zooms the page in on a field. */
const MIN_FONT_PIXELS = 16;
const FONT_SHARE_OF_HEIGHT = 0.45;

const input = /** @type {HTMLInputElement} */ (document.querySelector("#field"));
/** The text as it was last handed to the game. */
let agreed = "";

input.addEventListener("keydown", (event) => {
  if (MENU_KEYS.includes(event.key) && !event.isComposing) {
    event.preventDefault();
    canvas.dispatchEvent(new KeyboardEvent("keydown", { code: event.key, repeat: event.repeat }));
  }
});
// The loader would otherwise take every paste for the canvas.
input.addEventListener("paste", (event) => event.stopPropagation());

/**
 * Places the field, and offers its text. The game's own text wins if the game has changed it.
 * @param {number} pointer
 * @param {number} length
 */
export function field_show(pointer, length) {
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

export function field_hide() {
  if (!input.hidden) {
    input.hidden = true;
    canvas.focus();
  }
}
