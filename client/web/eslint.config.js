import javascript from "@eslint/js";

export default [
  { ignores: ["target/"] },
  javascript.configs.recommended,
  // tsc knows each file's globals, and reports the undefined ones.
  { rules: { "no-undef": "off", eqeqeq: "error", "prefer-const": "error", curly: "error" } },
];
