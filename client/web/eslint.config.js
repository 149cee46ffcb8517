import javascript from "@eslint/js";

export default [
  { ignores: ["target/"] },
  javascript.configs.recommended,
  // tsc knows each file's globals, and reports the undefined ones.
  { rules: { "no-undef": "off", eqeqeq: "error", "prefer-const": "error", curly: "error" } },
  // The page's scripts share one scope, so another of them may use or change a global.
  {
    files: ["client/web/*.js"],
    ignores: ["**/eslint.config.js"],
    languageOptions: { sourceType: "script" },
    rules: { "no-unused-vars": ["error", { vars: "local" }], "prefer-const": "off" },
  },
];
