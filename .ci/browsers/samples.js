// Checks the linters themselves: each line in samples/ is too new, so each must be refused.

import { readFileSync } from "node:fs";

import { ESLint } from "eslint";
import stylelint from "stylelint";

const HERE = import.meta.dirname;
const eslint = new ESLint({ overrideConfigFile: `${HERE}/eslint.config.js` });

async function complaints(file) {
  if (!file.endsWith(".css")) return (await eslint.lintFiles(file))[0].messages;
  const { results } = await stylelint.lint({ files: file, configFile: `${HERE}/stylelint.config.js` });
  return results[0].warnings;
}

for (const name of ["new.css", "new.html", "new.js"]) {
  const file = `${HERE}/samples/${name}`;
  const refused = new Set((await complaints(file)).map((it) => it.line));
  for (const [index, line] of readFileSync(file, "utf8").trimEnd().split("\n").entries()) {
    if (refused.has(index + 1)) continue;
    console.error(`The linters let this pass: ${line}`);
    process.exitCode = 1;
  }
}
