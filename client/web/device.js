// The clock, address bar, storage, clipboard, screen and gamepads.
//
// A link on a home network is plain HTTP, where browsers withhold several of these.

import { offer, textAt } from "./memory.js";

/** Places in the standard gamepad layout: up, left, down, right; and confirm, back, menu. */
const CROSS_BUTTONS = [12, 14, 13, 15];
const ACTION_BUTTONS = [0, 1, 9];

/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let wakeLock;
// The browser drops the lock when the page is hidden; the next frame asks for another.
document.addEventListener("visibilitychange", () => keep_awake(false));

export function clock_milliseconds() {
  return performance.now();
}

export function random_word() {
  return crypto.getRandomValues(new Uint32Array(1))[0];
}

export function is_touch_screen() {
  return matchMedia("(pointer: coarse)").matches;
}

/** @param {boolean} on */
export function keep_awake(on) {
  if (on) {
    wakeLock ??= navigator.wakeLock?.request().catch(() => undefined);
  } else {
    wakeLock?.then((lock) => lock?.release());
    wakeLock = undefined;
  }
}

export function address_read() {
  return offer(location.href);
}

/**
 * @param {number} pointer
 * @param {number} length
 */
export function address_show(pointer, length) {
  const link = new URL(textAt(pointer, length));
  if (link.origin !== location.origin) {
    location.assign(link);
  } else if (link.href !== location.href) {
    history.replaceState(null, "", link);
  }
}

/**
 * Copies by selection, the one way that works on plain HTTP too.
 * @param {number} pointer
 * @param {number} length
 */
export function clipboard_write(pointer, length) {
  const holder = Object.assign(document.createElement("input"), {
    value: textAt(pointer, length),
    readOnly: true,
  });
  document.body.append(holder);
  holder.select();
  document.execCommand("copy");
  holder.remove();
  canvas.focus();
}

/**
 * @param {number} pointer
 * @param {number} length
 */
export function share_sheet(pointer, length) {
  if (!is_touch_screen() || !navigator.share) {
    return false;
  }
  // It fails when the person closes the sheet.
  navigator.share({ url: textAt(pointer, length) }).catch(() => undefined);
  return true;
}

/**
 * @param {number} pointer
 * @param {number} length
 */
export function storage_read(pointer, length) {
  const { shelf, key } = place(textAt(pointer, length));
  return offer(shelf?.getItem(key));
}

/**
 * @param {number} pointer
 * @param {number} length
 * @param {number} textPointer
 * @param {number} textLength
 */
export function storage_write(pointer, length, textPointer, textLength) {
  const { shelf, key } = place(textAt(pointer, length));
  try {
    shelf?.setItem(key, textAt(textPointer, textLength));
  } catch (error) {
    console.warn(`cannot save ${key}:`, error);
  }
}

/**
 * Where a name is kept: with this tab alone if it starts with `tab/`, and nowhere if the person
 * has blocked site data.
 * @param {string} name
 * @returns {{shelf?: Storage, key: string}}
 */
function place(name) {
  const key = `pacarena/${name}`;
  try {
    return { shelf: name.startsWith("tab/") ? sessionStorage : localStorage, key };
  } catch {
    return { key };
  }
}

export function trace_is_wanted() {
  return globalThis.pacarenaTrace !== undefined;
}

/**
 * @param {number} pointer
 * @param {number} length
 */
export function trace_write(pointer, length) {
  globalThis.pacarenaTrace?.(textAt(pointer, length));
}

export function gamepads_read() {
  const pads = (navigator.getGamepads?.() ?? []).filter((pad) => pad !== null);
  const states = pads.map(({ index, axes: [x = 0, y = 0], buttons }) => {
    const isHeld = (/** @type {number} */ button) => buttons[button]?.pressed ?? false;
    return [index, [x, y], CROSS_BUTTONS.map(isHeld), ACTION_BUTTONS.map(isHeld)];
  });
  return offer(JSON.stringify(states));
}
