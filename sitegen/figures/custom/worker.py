"""The process that checks, compiles and draws teachers' specs: a line of JSON in, and one out.

It is run as a file, and imports nothing of sitegen's.
"""

import faulthandler
import json
import math
import os
import re
import sys
import tempfile
from collections import defaultdict
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import IO, Any


def check(spec: dict[str, Any]) -> list[dict[str, Any]]:
    """How a spec breaks Vega-Lite's schema."""
    return [fault for error in _validator().iter_errors(spec) for fault in _faults(error)]


def compile_spec(spec: dict[str, Any], config: dict[str, Any]) -> object:
    return _converter().vegalite_to_vega(spec, config=config, show_warnings=True)


def draw(spec: dict[str, Any], most: int) -> str | None:
    svg: str = _converter().vega_to_svg(spec, allowed_base_urls=[])
    return svg if len(svg) <= most else None


def _faults(error: Any) -> list[dict[str, Any]]:
    """Where the schema offers several forms, the faults against the one that was likely meant."""
    path = list(error.absolute_path)
    if not error.context:
        return _plain_faults(error, path)
    forms: dict[int, list[dict[str, Any]]] = defaultdict(list)
    for inner in error.context:
        forms[inner.relative_schema_path[0]] += _faults(inner)

    def distance(faults: list[dict[str, Any]]) -> float:
        if any(f["rule"] == "type" and f["path"] == path for f in faults):
            return math.inf
        return float(sum(f["weight"] / 4 ** (f["depth"] - len(path)) for f in faults))

    nearest = min(forms.values(), key=distance)
    for fault in nearest:
        alike = (f for faults in forms.values() for f in faults if f["path"] == fault["path"])
        known = (name for f in alike if f["rule"] == fault["rule"] for name in f["known"])
        fault["known"] = list(dict.fromkeys(known))
    return nearest


def _plain_faults(error: Any, path: list[str | int]) -> list[dict[str, Any]]:
    rule, wanted, given = error.validator, error.validator_value, error.instance

    def fault(rule: str, weight: int, known: Any, *below: str) -> dict[str, Any]:
        return {
            "rule": rule,
            "path": [*path, *below],
            "depth": len(path),
            "weight": weight,
            "known": list(known),
            "given": None if isinstance(given, dict | list) else given,
        }

    if rule == "additionalProperties":
        known = error.schema.get("properties", {})
        return [fault("unknown", 4, known, key) for key in given if key not in known]
    if rule == "required":
        return [fault("missing", 3, [next(k for k in wanted if repr(k) in error.message)])]
    if rule == "type":
        return [fault("type", 2, [wanted] if isinstance(wanted, str) else wanted)]
    if rule in ("enum", "const"):
        return [fault("choice", 2, wanted if rule == "enum" else [wanted])]
    return [fault(rule, 2, [str(wanted)])]


def _package(name: str) -> Path:
    """Found without importing it, which for altair takes a second."""
    found = find_spec(name)
    assert found and found.origin
    return Path(found.origin).parent


@cache
def _validator() -> Any:
    from jsonschema import Draft7Validator

    schema = _package("altair") / "vegalite" / "v6" / "schema" / "vega-lite-schema.json"
    return Draft7Validator(json.loads(schema.read_bytes()))


@cache
def _converter() -> Any:
    import vl_convert

    # Text is measured in the face that the page shows it in, whatever this computer has.
    vl_convert.register_font_directory(str(_package("font_source_sans_pro") / "files"))
    return vl_convert


def _limit_memory(most: int) -> None:
    """Where the system does not allow this, the JavaScript engine's own limit holds."""
    if sys.platform != "win32":
        import resource

        for limit, size in ((resource.RLIMIT_CORE, 0), (resource.RLIMIT_DATA, most)):
            with suppress(OSError, ValueError):
                resource.setrlimit(limit, (size, size))


def _answer(request: dict[str, Any], log: IO[bytes]) -> dict[str, Any]:
    """Vega logs most of its errors and carries on, so the log is part of the answer."""
    jobs: dict[str, Any] = {"check": check, "compile": compile_spec, "draw": draw}
    log.seek(0)
    log.truncate()
    try:
        answer = {"value": jobs[request["job"]](*request["arguments"])}
    except ValueError as error:
        return {"error": str(error).partition("\n")[2].partition("\n")[0] or str(error)}
    log.seek(0)
    said = log.read(100_000).decode(errors="replace")
    if failure := re.search(r"^ERROR (.*)", said, re.M):
        return {"error": failure[1]}
    return answer | {"warnings": re.findall(r"^WARN (.*)", said, re.M)}


def _serve(memory: int) -> None:
    _limit_memory(memory)
    with os.fdopen(os.dup(1), "w") as answers, tempfile.TemporaryFile(buffering=0) as log:
        os.dup2(log.fileno(), 1)
        os.dup2(log.fileno(), 2)
        for line in sys.stdin.buffer:
            request = json.loads(line)
            # This timer needs no interpreter lock, which vl-convert holds, and no living parent.
            faulthandler.dump_traceback_later(request["seconds"], exit=True)
            answer = _answer(request, log)
            faulthandler.cancel_dump_traceback_later()
            print(json.dumps(answer), file=answers, flush=True)


if __name__ == "__main__":
    _serve(int(sys.argv[1]))
