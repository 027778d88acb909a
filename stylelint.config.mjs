// The browsers are listed in package.json. So is tslib, which the plugin needs and does not ask for.

// A browser that lacks one of these only looks a little plainer.
const REFINEMENTS = [
  "at-rules.page",
  "properties.-webkit-tap-highlight-color",
  "properties.orphans",
  "properties.resize",
  "properties.scrollbar-width",
  "properties.text-size-adjust",
  "properties.text-wrap",
  "properties.widows",
  "selectors.-webkit-inner-spin-button",
];
// Each of these is written with its prefix too.
const PREFIXED = ["properties.print-color-adjust", "properties.user-select"];
// The plugin misses some functions, so one is added here once it is known to be old enough. The
// build gives light-dark() a fallback, and scroll() is used only where it is supported.
const FUNCTIONS = `attr calc clamp color-mix counter inset light-dark linear-gradient max min minmax
  polygon repeat rgb scroll url var`;

export default {
  plugins: ["stylelint-browser-compat"],
  reportNeedlessDisables: true,
  rules: {
    "plugin/browser-compat": [
      true,
      { allow: { features: [...REFINEMENTS, ...PREFIXED], partialImplementation: true, prefix: false } },
    ],
    "function-allowed-list": FUNCTIONS.split(/\s+/),
    // It also misses relative colours and nested rules.
    "declaration-property-value-disallowed-list": { "/./": [/\(from /] },
    "max-nesting-depth": [0, { ignoreAtRules: [/./] }],
  },
};
