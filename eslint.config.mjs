import js from "@eslint/js";
import support from "@mdn/browser-compat-data" with { type: "json" };
import browserslist from "browserslist";
import compat from "eslint-plugin-compat";
import globals from "globals";

const browsers = browserslist().map((name) => name.replace("ios_saf", "safari_ios").split(" "));
const isOld = (feature) =>
  browsers.every(([name, version]) =>
    [feature.__compat.support[name]].flat().some((since) => parseFloat(since?.version_added) <= parseFloat(version)),
  );
const members = Object.values({ ...support.api, ...support.javascript.builtins })
  .filter((owner) => owner.__compat && isOld(owner))
  .flatMap(Object.entries)
  .filter(([name, member]) => /^[a-z]+([A-Z]\w*)?$/.test(name) && member.__compat)
  .map(([name, member]) => [name.replace("_static", ""), member]);
const names = (entries) => new Set(entries.map(([name]) => name));
const newNames = names(members).difference(names(members.filter(([, member]) => isOld(member))));

// The plugin cannot tell what `rows` is in `rows.union()`. So a method is refused by its name, if
// only a newer browser has one of that name. `own` are those that the code defines for itself.
function oldMethodsOnly(...own) {
  const message = "This method is too new for a browser in package.json.";
  const call = "CallExpression > MemberExpression.callee";
  const refused = [...newNames.difference(new Set(own))].join("|");
  const iterator = '[object.callee.property.name=/^(keys|values|entries|matchAll)$/]';
  const helper = "[property.name=/^(every|filter|find|flatMap|forEach|map|reduce|some)$/]";
  return [
    "error",
    { message, selector: `${call} > Identifier.property[name=/^(${refused})$/]` },
    { message, selector: `${call}${iterator}${helper}:not([object.callee.object.name="Object"])` },
  ];
}

export default [
  {
    files: ["templates/**/*.js"],
    ignores: ["templates/live/vega-entry.js"],
    languageOptions: {
      // Browsers refuse modules from a double-clicked file, so these are classic scripts.
      sourceType: "script",
      // The last edition whose syntax Safari 16.4 has in full.
      ecmaVersion: 2022,
      globals: { ...globals.browser, sitegen: "readonly" },
    },
    plugins: { compat },
    settings: { lintAllEsApis: true, ignoreConditionalChecks: true },
    rules: { "compat/compat": "error", "no-restricted-syntax": oldMethodsOnly() },
  },
  {
    // There is no such file. It is the name that .ci/browser-code gives to the bundled Vega.
    files: ["templates/vega.js"],
    rules: { "no-restricted-syntax": oldMethodsOnly("alpha", "locale", "resize", "union") },
  },
  {
    files: ["templates/scripts/**/*.js"],
    rules: {
      ...js.configs.recommended.rules,
      eqeqeq: ["error", "smart"],
      "no-eval": "error",
      "no-implicit-globals": ["error", { lexicalBindings: true }],
      "no-var": "error",
      "prefer-const": "error",
    },
  },
];
