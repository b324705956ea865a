// Covers the page too, so its paths are from the repository's root. `npm run lint` runs it.
import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    rules: {
      eqeqeq: ["error", "always", { null: "ignore" }],
      "max-lines": ["error", 500],
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": ["error", { destructuring: "all" }],
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Boards come from the URL: write them only as text.",
        })),
      ],
    },
  },
  // tilebase.js gets neither set of globals, as it must run in both places.
  { files: ["web/**"], languageOptions: { globals: globals.browser } },
  {
    files: ["**/tests/**", "**/scripts/**", "**/example.js"],
    languageOptions: { globals: globals.nodeBuiltin },
  },
];
