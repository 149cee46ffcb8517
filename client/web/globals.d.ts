// What miniquad's loader, gl.js, leaves in the global scope.
declare const canvas: HTMLCanvasElement;
declare var importObject: WebAssembly.Imports;
declare var wasm_memory: WebAssembly.Memory;
declare var wasm_exports: WebAssembly.Exports;

/** Defined from outside the page by whoever wants each frame's trace. */
declare var pacarenaTrace: ((line: string) => void) | undefined;
