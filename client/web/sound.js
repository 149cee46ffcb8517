// Plays the game's sounds. Browsers allow none before the first tap or key, and what is asked
// for until then is dropped rather than queued.

/** @type {AudioContext | undefined} */
let context;
/** A sound's handle is its place here. Handle 0 is silence. @type {(AudioBuffer | undefined)[]} */
const sounds = [undefined];
let wantedLoop = 0;
/** @type {AudioBufferSourceNode | undefined} */
let playingLoop;

function wake() {
  if (!context) {
    context = new AudioContext();
    context.onstatechange = () => sound_repeat(wantedLoop);
    sound_repeat(wantedLoop);
  }
  context.resume();
}

for (const gesture of ["keydown", "mousedown", "touchend"]) {
  addEventListener(gesture, wake, { capture: true });
}
// A hidden tab runs no frames, so the game could not stop its siren.
document.addEventListener("visibilitychange", () => sound_repeat(wantedLoop));

/**
 * @param {number} handle
 * @param {boolean} loop
 */
function start(handle, loop) {
  const buffer = sounds[handle];
  if (!buffer || context?.state !== "running" || document.hidden) {
    return undefined;
  }
  const source = new AudioBufferSourceNode(context, { buffer, loop });
  source.connect(context.destination);
  source.start();
  return source;
}

/**
 * @param {number} pointer
 * @param {number} length
 * @param {number} sampleRate
 */
export function sound_load(pointer, length, sampleRate) {
  const buffer = new AudioBuffer({ length, sampleRate });
  buffer.copyToChannel(new Float32Array(wasm_memory.buffer, pointer, length), 0);
  return sounds.push(buffer) - 1;
}

/** @param {number} handle */
export function sound_play(handle) {
  start(handle, false);
}

/** @param {number} handle */
export function sound_repeat(handle) {
  wantedLoop = handle;
  playingLoop?.stop();
  playingLoop = start(handle, true);
}
