// Starts the game, or says why it cannot.

const notice = /** @type {HTMLElement} */ (document.querySelector("#notice"));

/** @param {string} key A message that every language has. */
function showFailure(key) {
  const spoken = navigator.languages.map((tag) => tag.split("-")[0]);
  const language = spoken.find((tag) => tag in PAGE_WORDS) ?? "en";
  /** @type {HTMLElement} */ (notice.querySelector("p")).textContent = PAGE_WORDS[language][key];
  Object.assign(notice, { lang: language, className: "", hidden: false });
  tree.hidden = true;
  isRunning = false;
}

async function startGame() {
  const { href } = /** @type {HTMLLinkElement} */ (document.querySelector("#program"));
  const { instance } = await WebAssembly.instantiateStreaming(fetch(href), { ...importObject, pacarena: lent });
  wasm_exports = /** @type {typeof wasm_exports} */ (instance.exports);
  wasm_memory = /** @type {WebAssembly.Memory} */ (instance.exports.memory);
  wasm_exports.main();
  takeOverInput();
  isRunning = true;
  notice.hidden = true;
}

// gl.js would stop the page over WebGL extensions that the game does not use.
window.alert = console.warn;

// The address changes from screen to screen, and the browser then asks for the icon afresh.
const icon = /** @type {HTMLLinkElement} */ (document.querySelector("link[rel=icon]"));
icon.setAttribute("href", icon.href);

addEventListener("error", ({ error }) => {
  if (error instanceof WebAssembly.RuntimeError) {
    showFailure("page-stopped");
  }
});
// Phones take the graphics away from a tab in the background. The seat survives a reload.
canvas.addEventListener("webglcontextlost", () => location.reload());

if (canvas.getContext("webgl")) {
  startGame().catch((error) => {
    showFailure("page-not-loaded");
    throw error;
  });
} else {
  showFailure("page-no-webgl");
}
