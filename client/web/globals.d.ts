// What these scripts use of miniquad's loader, gl.js.
declare const canvas: HTMLCanvasElement;
declare var importObject: WebAssembly.Imports;
declare var wasm_memory: WebAssembly.Memory;
declare var wasm_exports: Record<string, (...parameters: (number | boolean | undefined)[]) => void>;
declare const SAPP_MODIFIER_SHIFT: number;
declare const SAPP_EVENTTYPE_TOUCHES_BEGAN: number;
declare const SAPP_EVENTTYPE_TOUCHES_MOVED: number;
declare const SAPP_EVENTTYPE_TOUCHES_ENDED: number;
declare const SAPP_EVENTTYPE_TOUCHES_CANCELED: number;
declare function into_sapp_keycode(code: string): number | undefined;
declare function mouse_relative_position(clientX: number, clientY: number): { x: number; y: number };

/** The `page-` messages of each language, which server/build.rs takes from the Fluent files. */
declare const PAGE_WORDS: Record<string, Record<string, string>>;
