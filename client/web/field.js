// Keeps the game's text and a text field's element the same.

/** The fields that have been typed into since the game last looked. @type {WeakSet<EventTarget>} */
const editedFields = new WeakSet();

tree.addEventListener("input", ({ target }) => {
  editedFields.add(/** @type {EventTarget} */ (target));
  // Before the focus can move on.
  runFrame();
});

lend({
  /**
   * Offers what was typed into the field with this label, or else gives it the game's text.
   * @param {number} pointer
   * @param {number} length
   * @param {number} textPointer
   * @param {number} textLength
   */
  field_edit(pointer, length, textPointer, textLength) {
    const [label, text] = [textAt(pointer, length), textAt(textPointer, textLength)];
    const field = [...tree.querySelectorAll("input")].find((input) => input.getAttribute("aria-label") === label);
    if (field && editedFields.delete(field)) {
      return offer(field.value);
    }
    if (field && field.value !== text) {
      field.value = text;
    }
    return offer(null);
  },
});
