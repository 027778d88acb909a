// Reads a JSON list of TeX formulas, and prints the MathML that MathJax makes of each.
import { readFileSync } from "node:fs";
import MathJax from "mathjax";

// Without "noundefined", an unknown command is an error and not red text.
await MathJax.init({
  loader: { load: ["input/tex", "output/chtml"] },
  tex: { packages: { "[-]": ["noundefined"] } },
});
const drawn = [];
for (const tex of JSON.parse(readFileSync(0, "utf8"))) drawn.push(await MathJax.tex2mmlPromise(tex));
console.log(JSON.stringify(drawn));
