// Starts the game: lends it the functions listed in client/src/platform/web/bridge.rs and runs it.

import * as device from "./device.js";
import * as field from "./field.js";
import * as glyphs from "./glyphs.js";
import * as memory from "./memory.js";
import * as network from "./network.js";
import * as sound from "./sound.js";

const notice = /** @type {HTMLElement} */ (document.querySelector("#notice"));

/** @param {string} message */
function showFailure(message) {
  /** @type {HTMLElement} */ (notice.querySelector("p")).textContent = message;
  notice.className = "";
  notice.hidden = false;
}

async function start() {
  const pacarena = { ...device, ...field, ...glyphs, ...memory, ...network, ...sound };
  const download = fetch(new URL("pacarena.wasm", import.meta.url));
  const { instance } = await WebAssembly.instantiateStreaming(download, { ...importObject, pacarena });
  wasm_exports = instance.exports;
  wasm_memory = /** @type {WebAssembly.Memory} */ (wasm_exports.memory);
  /** @type {() => void} */ (wasm_exports.main)();
  notice.hidden = true;
}

// The address changes from screen to screen, and the browser then asks for the icon afresh.
const icon = /** @type {HTMLLinkElement} */ (document.querySelector("link[rel=icon]"));
icon.setAttribute("href", icon.href);

addEventListener("error", ({ error }) => {
  if (error instanceof WebAssembly.RuntimeError) {
    showFailure("The game has stopped. Reload the page to get back in.");
  }
});
// Phones take the graphics away from a tab in the background. The seat survives a reload.
canvas.addEventListener("webglcontextlost", () => location.reload());
canvas.addEventListener("contextmenu", (event) => event.preventDefault());

start().catch((error) => {
  showFailure(`The game could not start: ${error.message}`);
  throw error;
});
