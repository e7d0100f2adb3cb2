import js from "@eslint/js";
import globals from "globals";

// build.rs joins the script's files by dropping their imports and the word `export`.
const UNJOINABLE = [
  "ImportDefaultSpecifier",
  "ImportNamespaceSpecifier",
  "ImportExpression",
  "ExportAllDeclaration",
  "ExportDefaultDeclaration",
  "ExportSpecifier",
];

export default [
  js.configs.recommended,
  {
    files: ["static/js/*.js"],
    languageOptions: { ecmaVersion: 2021, globals: globals.browser },
    rules: {
      "no-restricted-syntax": ["error", ...UNJOINABLE],
      eqeqeq: "error",
      "prefer-const": "error",
    },
  },
  // Tests also hold functions that run in the page.
  {
    files: ["tests/**/*.mjs", "benches/*.mjs"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
  { files: ["tests/browser/wander/*.mjs"], languageOptions: { globals: { probe: "readonly" } } },
];
