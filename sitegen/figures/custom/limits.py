"""How much a teacher's chart may ask for. docs/charts.md states each."""

SPEC_BYTES = 20_000_000
SPEC_DEPTH = 40
ROWS = 100_000
# These are sent to the reader, whose browser works through them at each move.
LIVE_ROWS = 10_000
MARKS = 20_000
SVG_BYTES = 8_000_000
PIXELS = 4_000
SECONDS = 30
MEMORY_BYTES = 2_000_000_000
