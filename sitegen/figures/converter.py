"""vl-convert's two jobs. As a script it serves them, and so it imports nothing of sitegen's."""

import json
import sys

PAINT, COMPILE = "paint", "compile"


def convert(job: str) -> str:
    """A job is its name, a space and a spec."""
    import vl_convert

    verb, _, spec = job.partition(" ")
    if verb == COMPILE:
        return json.dumps(vl_convert.vegalite_to_vega(spec))
    return vl_convert.vega_to_svg(spec, allowed_base_urls=[])


if __name__ == "__main__":
    convert(f"{PAINT} {{}}")
    for line in sys.stdin.buffer:
        print(json.dumps(convert(line.decode())), flush=True)
