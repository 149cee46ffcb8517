// Lays a real element, unseen, over each widget that the game draws. Assistive technology reads
// and works these, and a text field's is the one that is typed into.

/** @typedef {[role: string, id: string, label: string, value: string | null, rect: number[]]} Widget */

/** @type {Record<string, string>} */
const TAGS = { heading: "h1", paragraph: "p", button: "button", radio: "button", switch: "button", textbox: "input" };
/** The roles whose label is not their text. */
const LABELLED_ROLES = ["img", "slider", "textbox"];
/** Below this size, iOS zooms the page in on a field. */
const MIN_FONT_PIXELS = 16;
const FONT_SHARE_OF_HEIGHT = 0.45;
const ANNOUNCEMENTS_KEPT = 4;

const tree = /** @type {HTMLElement} */ (document.querySelector("main"));
const announcer = /** @type {HTMLElement} */ (document.querySelector("#announcer"));
/** The element of each widget and list, by its id. @type {Map<string, HTMLElement>} */
let elements = new Map();
/** The element that has the game's focus. None has while keys steer. @type {HTMLElement | undefined} */
let focusedElement;

/**
 * @param {string} id
 * @param {string} role
 */
function elementFor(id, role) {
  const known = elements.get(id);
  if (known?.getAttribute("role") === role) {
    return known;
  }
  const element = document.createElement(TAGS[role] ?? "div");
  element.setAttribute("role", role);
  element.dataset.id = id;
  if (role === "slider") {
    element.tabIndex = 0;
  } else if (role === "textbox") {
    Object.assign(element, { autocomplete: "off", spellcheck: false, enterKeyHint: "done" });
    element.setAttribute("autocorrect", "off");
  }
  return element;
}

/**
 * Touches the document only on a change, as each one may be read aloud.
 * @param {HTMLElement} element
 * @param {string} name
 * @param {string} value
 */
function updateAttribute(element, name, value) {
  if (element.getAttribute(name) !== value) {
    element.setAttribute(name, value);
  }
}

/**
 * @param {HTMLElement} element
 * @param {Widget} widget
 */
function updateElement(element, [role, , label, value, [left, top, width, height]]) {
  if (LABELLED_ROLES.includes(role)) {
    updateAttribute(element, "aria-label", label);
  } else if (element.textContent !== label) {
    element.textContent = label;
  }
  if (element instanceof HTMLInputElement) {
    element.style.fontSize = `${Math.max(MIN_FONT_PIXELS, height * FONT_SHARE_OF_HEIGHT)}px`;
    if (element !== focusedElement && !editedFields.has(element)) {
      element.value = value ?? "";
    }
  } else if (value !== null) {
    const isChoice = role === "radio" || role === "switch";
    const name = role === "slider" ? "aria-valuetext" : "aria-description";
    updateAttribute(element, isChoice ? "aria-checked" : name, value);
  }
  for (const [name, pixels] of Object.entries({ left, top, width, height })) {
    element.style.setProperty(name, `${pixels}px`);
  }
}

/**
 * Moves as few as it can, since an element that is moved loses the focus.
 * @param {HTMLElement} parent
 * @param {HTMLElement[]} children
 */
function updateChildren(parent, children) {
  for (const child of [...parent.children]) {
    if (!children.includes(/** @type {HTMLElement} */ (child))) {
      child.remove();
    }
  }
  children.forEach((child, index) => {
    if (parent.children[index] !== child) {
      parent.insertBefore(child, parent.children[index] ?? null);
    }
  });
}

/** @param {Widget[]} widgets */
function updateTree(widgets) {
  /** @type {Map<string, HTMLElement>} */
  const shown = new Map();
  /** @type {HTMLElement[]} */
  const topLevel = [];
  const families = new Map([[tree, topLevel]]);
  /** @type {HTMLElement[] | undefined} */
  let rows;
  for (const widget of widgets) {
    const [role, id] = widget;
    if (role !== "listitem") {
      rows = undefined;
    } else if (!rows) {
      const list = elementFor(`list ${families.size}`, "list");
      shown.set(`list ${families.size}`, list);
      topLevel.push(list);
      rows = [];
      families.set(list, rows);
    }
    const element = elementFor(id, role);
    updateElement(element, widget);
    shown.set(id, element);
    (rows ?? topLevel).push(element);
  }
  families.forEach((children, parent) => updateChildren(parent, children));
  elements = shown;
}

/** @param {HTMLElement | undefined} element */
function moveFocus(element) {
  const wasDropped = document.activeElement === document.body;
  if (element !== focusedElement || wasDropped) {
    focusedElement = element;
    (element ?? tree).focus({ preventScroll: true });
  }
  canvas.classList.toggle("menu", element !== undefined);
}

/** @param {string} news */
function announce(news) {
  announcer.append(Object.assign(document.createElement("p"), { textContent: news }));
  if (announcer.children.length > ANNOUNCEMENTS_KEPT) {
    announcer.firstChild?.remove();
  }
}

/** @param {Event} event */
function widgetId({ target }) {
  return /** @type {HTMLElement} */ (target).dataset?.id;
}

tree.addEventListener("focusin", (event) => {
  if (event.target !== focusedElement && event.target !== tree) {
    report("focus", widgetId(event));
  }
});
tree.addEventListener("click", (event) => {
  if (widgetId(event) && !(event.target instanceof HTMLInputElement)) {
    report("press", widgetId(event));
    runFrame();
  }
});

lend({
  /**
   * @param {number} pointer
   * @param {number} length
   */
  screen_present(pointer, length) {
    /** @type {[string, Widget[], string | null, string[]]} */
    const [language, widgets, focus, announcements] = JSON.parse(textAt(pointer, length));
    updateAttribute(document.documentElement, "lang", language);
    updateTree(widgets);
    moveFocus(focus === null ? undefined : elements.get(focus));
    announcements.forEach(announce);
  },
});
