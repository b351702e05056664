import html from "@html-eslint/eslint-plugin";
import htmlParser from "@html-eslint/parser";
import compat from "eslint-plugin-compat";
import esx from "eslint-plugin-es-x";
import globals from "globals";

import { newerMembers } from "./newer-members.js";

// A page works as well without these attributes, and the rule has no list of exceptions.
const matters = ({ message }) => !/^Attribute '(autofocus|translate)'/.test(message);

export default [
  {
    files: ["**/*.js"],
    languageOptions: { globals: globals.browser },
    plugins: { compat, "es-x": esx },
    // Or only a method of a literal would count, since nothing says what type a variable has.
    settings: { "es-x": { aggressive: true } },
    rules: {
      "compat/compat": "error",
      "no-restricted-properties": ["error", ...newerMembers],
      "no-undef": "error",
      // Safari 15.4 has ES2022, but for the two below.
      ...esx.configs["flat/restrict-to-es2022"].rules,
      "es-x/no-class-static-block": "error",
      "es-x/no-regexp-lookbehind-assertions": "error",
      // Arrays have these too, so they count only on what is known to be an iterator.
      ...Object.fromEntries(
        Object.keys(esx.configs["flat/no-iterator-helpers"].rules)
          .filter((rule) => rule.includes("prototype"))
          .map((rule) => [rule, ["error", { aggressive: false }]]),
      ),
    },
  },
  {
    files: ["**/*.html"],
    languageOptions: {
      parser: htmlParser,
      parserOptions: { templateEngineSyntax: htmlParser.TEMPLATE_ENGINE_SYNTAX.TWIG }, // Jinja's too.
    },
    plugins: { html },
    processor: { preprocess: (text) => [text], postprocess: ([found]) => found.filter(matters) },
    // This linter goes by the year in which every browser had a feature. Safari 15.4 is of 2022.
    rules: { "html/use-baseline": ["error", { available: 2022 }] },
  },
];
