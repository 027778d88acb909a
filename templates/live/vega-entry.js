// In a vl-convert snippet the documented `vega` is null, and `vegaEmbed` brings 320 KB that no page
// uses. So this imports Vega by the path that it has inside vl-convert, which is why pyproject.toml
// allows only the releases that have been tried. Without "file://", Windows adds a drive to it.
import { parse, View } from "file:///npm/vega@VERSION/+esm.js";
window.vega = { parse, View };
