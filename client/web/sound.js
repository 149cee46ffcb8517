// Plays the game's sounds. Browsers allow none before the first tap or key, and effects that are
// asked for until then are dropped rather than queued.

/** How quickly a loop's volume follows a change, so that it does not click. */
const VOLUME_SECONDS = 0.02;

/** @type {AudioContext | undefined} */
let audio;
/** A sound's handle is its place here. @type {AudioBuffer[]} */
const sounds = [];
/** @type {{buffer: AudioBuffer, volume: number, gain?: GainNode}[]} */
let loops = [];

/**
 * @param {AudioContext} context
 * @param {AudioBufferSourceOptions} options
 * @param {number} volume
 * @param {number} when
 */
function startSound(context, options, volume, when) {
  const gain = new GainNode(context, { gain: volume });
  const source = new AudioBufferSourceNode(context, options);
  source.connect(gain).connect(context.destination);
  source.start(when);
  return gain;
}

function startLoops() {
  if (audio) {
    // A moment ahead, so that all begin on the same sample.
    const when = audio.currentTime + 0.1;
    for (const loop of loops) {
      loop.gain ??= startSound(audio, { buffer: loop.buffer, loop: true }, loop.volume, when);
    }
  }
}

function wakeAudio() {
  audio ??= new AudioContext();
  audio.resume();
  startLoops();
}

for (const gesture of ["keydown", "mousedown", "touchend", "click"]) {
  addEventListener(gesture, wakeAudio, { capture: true });
}
// A hidden tab runs no frames, so the game could not stop its music.
document.addEventListener("visibilitychange", () => (document.hidden ? audio?.suspend() : audio?.resume()));

lend({
  /**
   * @param {number} pointer
   * @param {number} length
   * @param {number} sampleRate
   */
  sound_load(pointer, length, sampleRate) {
    const buffer = new AudioBuffer({ length, sampleRate });
    buffer.copyToChannel(new Float32Array(wasm_memory.buffer, pointer, length), 0);
    return sounds.push(buffer) - 1;
  },

  /**
   * @param {number} handle
   * @param {number} volume
   */
  sound_play(handle, volume) {
    if (audio?.state === "running") {
      startSound(audio, { buffer: sounds[handle] }, volume, 0);
    }
  },

  /**
   * @param {number} pointer
   * @param {number} count
   */
  loops_start(pointer, count) {
    loops.forEach((loop) => loop.gain?.disconnect());
    const handles = new Uint32Array(wasm_memory.buffer, pointer, count);
    loops = Array.from(handles, (handle) => ({ buffer: sounds[handle], volume: 0 }));
    startLoops();
  },

  /**
   * @param {number} index
   * @param {number} volume
   */
  loop_set_volume(index, volume) {
    const loop = loops[index];
    if (loop) {
      loop.volume = volume;
      loop.gain?.gain.setTargetAtTime(volume, loop.gain.context.currentTime, VOLUME_SECONDS);
    }
  },
});
