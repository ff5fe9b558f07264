// For the console and its browser tests. scripts/console runs it from the root of the repository.
import js from "@eslint/js";
import hooks from "eslint-plugin-react-hooks";
import globals from "globals";
import typescript from "typescript-eslint";

const exactMoney = "Amounts never pass through a JavaScript number. See words/figures.ts.";

export default typescript.config(
  { ignores: ["**/src/gen/"] },
  js.configs.recommended,
  { files: ["**/*.{js,mjs}"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  {
    files: ["**/*.{ts,tsx}"],
    extends: [typescript.configs.strictTypeChecked, hooks.configs["recommended-latest"]],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/no-confusing-void-expression": "off",
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
      "react-hooks/exhaustive-deps": "error",
      "no-restricted-globals": [
        "error",
        { name: "parseFloat", message: exactMoney },
        ...["localStorage", "sessionStorage"].map((name) => ({ name, message: "The console stores nothing." })),
      ],
      "no-restricted-syntax": [
        "error",
        { selector: "UnaryExpression[operator='+']", message: exactMoney },
        { selector: "JSXAttribute[name.name='dangerouslySetInnerHTML']", message: "Users' text stays text." },
      ],
    },
  },
);
