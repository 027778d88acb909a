"""Cuts the fonts and bundles Vega as a wheel is built, which spares a first run three seconds."""

import sys
import tempfile
from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class MakeAhead(BuildHookInterface):
    def dependencies(self):
        wanted = ("font", "platformdirs", "vl-convert", "ziamath")
        return [each for each in self.metadata.core.dependencies if each.startswith(wanted)]

    def initialize(self, version, build_data):
        if version == "editable":
            return
        sys.path.insert(0, self.root)
        from sitegen.render.fonts import FONTS, cut_font
        from sitegen.render.vega_bundle import VEGA_FILE, bundle_vega

        self._folder = tempfile.TemporaryDirectory()
        made = {name: cut_font(font) for name, font in FONTS.items()} | {VEGA_FILE: bundle_vega()}
        for name, content in made.items():
            Path(self._folder.name, name).write_bytes(content)
        build_data["force_include"][self._folder.name] = "sitegen/bundled/made"
