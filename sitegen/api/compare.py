"""`sitegen.compare`."""

from sitegen.analysis.comparing import compare

__all__ = ["compare"]
