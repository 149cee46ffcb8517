// Passes on keys and touches in place of gl.js, which swallows the browser's shortcuts and zoom.

/** The keys that leave a text field for the menu around it. */
const MENU_KEYS = ["Enter", "Escape", "ArrowUp", "ArrowDown"];
/** The keys that would otherwise scroll, search or press the focused element a second time. */
const CLAIMED_KEYS = /^(Arrow.*|Enter|Tab|Backspace|[ '/])$/;
/** @type {Record<string, string>} */
const SLIDER_STEPS = { ArrowLeft: "step-down", ArrowRight: "step-up" };

/** @param {KeyboardEvent} event */
function isForGame({ target, key, ctrlKey, altKey, metaKey, isComposing }) {
  const isShortcut = ctrlKey || altKey || metaKey || /^F\d/.test(key);
  const movesFocus = key === "Tab" && focusedElement !== undefined;
  const isText = target instanceof HTMLInputElement && !MENU_KEYS.includes(key);
  return isRunning && !isShortcut && !movesFocus && !isText && !isComposing;
}

/**
 * A phone's keyboard names its Enter key, but gives it no place.
 * @param {KeyboardEvent} event
 */
function keyCode({ code, key }) {
  return into_sapp_keycode(code || key);
}

/** @param {KeyboardEvent} event */
function pressKey(event) {
  const { key, target } = event;
  const modifiers = event.shiftKey ? SAPP_MODIFIER_SHIFT : 0;
  if (target === focusedElement && focusedElement?.getAttribute("role") === "slider" && key in SLIDER_STEPS) {
    report(SLIDER_STEPS[key], widgetId(event));
    return;
  }
  if ([...key].length === 1) {
    wasm_exports.key_press(key.codePointAt(0));
  }
  wasm_exports.key_down(keyCode(event), modifiers, event.repeat);
  if (key === "Enter" || key === " ") {
    runFrame();
  }
}

/**
 * @param {number} phase
 * @param {TouchEvent} event
 */
function passTouches(phase, event) {
  // Once the browser is panning a zoomed page, lifting the finger is no tap.
  const wasPanning = !event.cancelable && (visualViewport?.scale ?? 1) > 1;
  for (const touch of Array.from(event.changedTouches)) {
    const { x, y } = mouse_relative_position(touch.clientX, touch.clientY);
    wasm_exports.touch(wasPanning ? SAPP_EVENTTYPE_TOUCHES_CANCELED : phase, touch.identifier, x, y);
  }
  if (phase === SAPP_EVENTTYPE_TOUCHES_ENDED && event.cancelable) {
    // Or the browser would follow the tap with a click.
    event.preventDefault();
    runFrame();
  }
}

/** gl.js hears only of the window's size, which a move to a denser screen leaves as it was. */
function followPixelRatio() {
  const changed = () => {
    dispatchEvent(new UIEvent("resize"));
    followPixelRatio();
  };
  matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", changed, { once: true });
}

function takeOverInput() {
  followPixelRatio();
  Object.assign(canvas, { onkeydown: null, onkeyup: null, onkeypress: null });
  addEventListener("keydown", (event) => {
    if (isForGame(event)) {
      if (CLAIMED_KEYS.test(event.key)) {
        event.preventDefault();
      }
      pressKey(event);
    }
  });
  addEventListener("keyup", (event) => {
    if (isForGame(event)) {
      event.preventDefault();
      wasm_exports.key_up(keyCode(event), 0);
    }
  });

  const phases = {
    touchstart: SAPP_EVENTTYPE_TOUCHES_BEGAN,
    touchmove: SAPP_EVENTTYPE_TOUCHES_MOVED,
    touchend: SAPP_EVENTTYPE_TOUCHES_ENDED,
    touchcancel: SAPP_EVENTTYPE_TOUCHES_CANCELED,
  };
  for (const [name, phase] of Object.entries(phases)) {
    const intercept = (/** @type {Event} */ event) => {
      if (event.target === canvas) {
        event.stopPropagation();
        passTouches(phase, /** @type {TouchEvent} */ (event));
      }
    };
    addEventListener(name, intercept, { capture: true, passive: false });
  }
  // Whoever has zoomed in must be able to move about, and to zoom out again.
  visualViewport?.addEventListener("resize", () => {
    canvas.classList.toggle("zoomed", (visualViewport?.scale ?? 1) > 1);
  });

  // A hidden tab gets no more frames, and a game for one must still pause.
  document.addEventListener("visibilitychange", () => document.hidden && runFrame());

  addEventListener("wheel", (event) => event.ctrlKey && event.stopPropagation(), { capture: true });
  // A click would take the focus from the element that the game gave it to.
  canvas.addEventListener("mousedown", (event) => document.hasFocus() && event.preventDefault());
  canvas.addEventListener("mouseup", runFrame);
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
}
