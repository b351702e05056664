const ANY = ["/^.*$/"];
const anyValueOf = (names) => Object.fromEntries(names.map((it) => [it, ANY]));

// Our browsers have these, though the linters' data says otherwise for some part that we do not use,
// or dates them after 2021.
const SUPPORTED = ["appearance", "color-scheme", "outline", "overflow-wrap", "rotate", "scale", "user-select"];
// A page works as well without these.
const COSMETIC = [
  "accent-color", "overscroll-behavior", "print-color-adjust", "scrollbar-color", "scrollbar-width",
  "hyphens", "text-wrap", "zoom",
];

export default {
  plugins: ["stylelint-no-unsupported-browser-features", "stylelint-plugin-use-baseline"],
  rules: {
    // Goes by .browserslistrc, but knows only what caniuse.com does, which leaves out color-mix.
    "plugin/no-unsupported-browser-features": [true, {
      ignorePartialSupport: true,
      ignore: [
        ...["css-color-adjust", "css-overscroll-behavior", "css-paged-media", "css-scrollbar", "css-zoom"],
        // Only for a mouse, or only for a finger.
        ...["css3-cursors-grab", "css-touch-action"],
        // Left to the next rule, which allows them inside @supports.
        ...["css-container-queries", "css-container-query-units", "css-subgrid"],
      ],
    }],
    // Goes by the year in which every browser had a feature. All of ours have all of 2021's.
    "plugin/use-baseline": [true, {
      available: 2021,
      ignoreAtRules: ["container", "page"], // A container query does nothing without container-type.
      ignoreProperties: anyValueOf([...SUPPORTED, ...COSMETIC]),
      ignoreSelectors: ["backdrop", "focus-visible", "has"],
      ignoreUnits: ["dvh"],
    }],
    // The rule above sees subgrid only in the longhands.
    "declaration-property-value-disallowed-list": { "/^grid(-template)?$/": ["/subgrid/"] },
  },
};
