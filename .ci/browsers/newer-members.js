// eslint-plugin-compat sees neither AbortSignal.timeout() nor menu.showPopover(). So this lists, for
// ESLint's no-restricted-properties, such members as MDN's data says that some browser of ours lacks.

import { createRequire } from "node:module";

import browserslist from "browserslist";

const { api, javascript } = createRequire(import.meta.url)("@mdn/browser-compat-data");
const MDN_NAMES = { ios_saf: "safari_ios", samsung: "samsunginternet_android" };
const IN_PAGES = /^(Node|Document|Element|HTML\w*Element)$/;

const oldest = new Map();
for (const [name, version] of browserslist().map((it) => it.split(" "))) {
  const browser = MDN_NAMES[name] ?? name;
  oldest.set(browser, Math.min(parseFloat(version), oldest.get(browser) ?? Infinity));
}

function isEverywhere({ __compat: { support } }) {
  const has = (it, version) => parseFloat(`${it.version_added}`.replace("≤", "")) <= version && !it.flags;
  return [...oldest].every(([browser, version]) => [support[browser]].flat().some((it) => has(it, version)));
}

function members(types) {
  return types.flatMap(Object.entries).filter(([, feature]) => feature.__compat);
}

const everything = members([...Object.values(api), ...Object.values(javascript.builtins)]);
const safe = new Set(everything.filter(([, it]) => isEverywhere(it)).map(([name]) => name));
const inPages = members(Object.keys(api).filter((type) => IN_PAGES.test(type)).map((type) => api[type]));

// A variable's type is unknown, so a name counts only if it is safe on nothing.
const ofElements = [...new Set(inPages.map(([name]) => name))]
  .filter((name) => !safe.has(name))
  .map((property) => ({ property }));
const ofClasses = Object.entries(api).flatMap(([object, type]) =>
  members([type])
    .filter(([name, it]) => name.endsWith("_static") && !isEverywhere(it))
    .map(([name]) => ({ object, property: name.replace(/_static$/, "") })),
);

const message = "A browser in .browserslistrc lacks it.";
export const newerMembers = [...ofElements, ...ofClasses].map((it) => ({ ...it, message }));
