"""SciPy touches every part of NumPy as it starts, which is over half of the time that it takes."""

import sys
from importlib.util import LazyLoader, find_spec, module_from_spec


def put_off_unused_imports() -> None:
    """For a command's own process. Each is still loaded if anything uses it."""
    import numpy as np

    for name in ("testing", "f2py", "ma"):
        whole = f"numpy.{name}"
        if whole not in sys.modules and (spec := find_spec(whole)) and spec.loader:
            spec.loader = LazyLoader(spec.loader)
            sys.modules[whole] = module = module_from_spec(spec)
            spec.loader.exec_module(module)
            setattr(np, name, module)
