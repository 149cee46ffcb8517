// The clock, language, storage, screen and gamepads.
//
// A link on a home network is plain HTTP, where browsers withhold several of these.

/** Places in the standard gamepad layout: up, left, down, right; and confirm, back, menu. */
const CROSS_BUTTONS = [12, 14, 13, 15];
const ACTION_BUTTONS = [0, 1, 9];

/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let wakeLock;

function isTouchScreen() {
  return matchMedia("(pointer: coarse)").matches;
}

/** @param {boolean} on */
function keepAwake(on) {
  if (on) {
    wakeLock ??= navigator.wakeLock?.request().catch(() => undefined);
  } else {
    wakeLock?.then((lock) => lock?.release());
    wakeLock = undefined;
  }
}

// The browser drops the lock when the page is hidden; the next frame asks for another.
document.addEventListener("visibilitychange", () => keepAwake(false));

/** @param {Gamepad} pad */
function padState({ index, axes: [x = 0, y = 0], buttons }) {
  const isHeld = (/** @type {number} */ button) => buttons[button]?.pressed ?? false;
  return [index, [x, y], CROSS_BUTTONS.map(isHeld), ACTION_BUTTONS.map(isHeld)];
}

lend({
  clock_milliseconds: () => performance.now(),
  random_word: () => crypto.getRandomValues(new Uint32Array(1))[0],
  languages_read: () => offer(navigator.languages.join()),
  pixel_ratio: () => devicePixelRatio,
  is_touch_screen: isTouchScreen,
  keep_awake: keepAwake,

  gamepads_read() {
    const pads = (navigator.getGamepads?.() ?? []).filter((pad) => pad !== null);
    return offer(JSON.stringify(pads.map(padState)));
  },

  /**
   * Storage throws if the person has blocked site data.
   * @param {number} pointer
   * @param {number} length
   */
  storage_read(pointer, length) {
    try {
      return offer(localStorage.getItem(`pacarena/${textAt(pointer, length)}`));
    } catch {
      return offer(null);
    }
  },

  /**
   * @param {number} pointer
   * @param {number} length
   * @param {number} textPointer
   * @param {number} textLength
   */
  storage_write(pointer, length, textPointer, textLength) {
    try {
      localStorage.setItem(`pacarena/${textAt(pointer, length)}`, textAt(textPointer, textLength));
    } catch (error) {
      console.warn("cannot save:", error);
    }
  },
});
