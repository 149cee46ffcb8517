// The clipboard, the share sheet and files.

/** No more than this is read of a file. Only a replay comes near it. */
const MAX_FILE_BYTES = 64 << 20;

const filePicker = Object.assign(document.createElement("input"), { type: "file", hidden: true });
document.body.append(filePicker);

/**
 * Copies by selection, the one way that works on plain HTTP too.
 * @param {string} text
 */
function copyText(text) {
  const focused = /** @type {HTMLElement | null} */ (document.activeElement);
  const holder = Object.assign(document.createElement("input"), { value: text, readOnly: true });
  document.body.append(holder);
  holder.focus({ preventScroll: true });
  holder.setSelectionRange(0, text.length);
  report(document.execCommand("copy") ? "copied" : "not-copied");
  holder.remove();
  focused?.focus({ preventScroll: true });
}

/** @param {File | undefined} file */
function readFile(file) {
  file?.slice(0, MAX_FILE_BYTES).arrayBuffer().then(
    (bytes) => report("file", new Uint8Array(bytes)),
    () => report("file", new Uint8Array()),
  );
}

filePicker.addEventListener("change", () => {
  readFile(filePicker.files?.[0]);
  // So that the same file, once mended, can be picked again.
  filePicker.value = "";
});

// These two come before gl.js's own, which would take every paste and drop.
addEventListener("drop", (event) => {
  event.preventDefault();
  event.stopImmediatePropagation();
  readFile(event.dataTransfer?.files[0]);
});
addEventListener("paste", (event) => {
  event.stopImmediatePropagation();
  if (!(event.target instanceof HTMLInputElement)) {
    report("pasted", event.clipboardData?.getData("text") ?? "");
  }
});

lend({
  /**
   * @param {number} pointer
   * @param {number} length
   */
  link_share(pointer, length) {
    const url = textAt(pointer, length);
    if (isTouchScreen() && "share" in navigator) {
      navigator.share({ url }).then(
        () => report("sheet"),
        // Closing the sheet is no failure.
        (error) => report(error.name === "AbortError" ? "sheet" : "not-copied"),
      );
    } else {
      copyText(url);
    }
  },

  async clipboard_read() {
    report("pasted", (await navigator.clipboard?.readText().catch(() => "")) ?? "");
  },

  file_pick: () => filePicker.click(),
});
