"""Where another computer could install this copy of sitegen from, if anywhere."""

import json
import re
from importlib.metadata import PackageNotFoundError, distribution

# A named host over HTTPS. No user name, query or sign that a shell or YAML would act on.
_PUBLIC = re.compile(
    r"https://(?:[a-z0-9-]+\.)+(?!(?:local|localhost|internal|lan|test)/)[a-z]{2,}/[\w./~%+-]+",
    re.ASCII | re.IGNORECASE,
)


def public_source() -> str:
    try:
        record = distribution("regression-sitegen").read_text("direct_url.json")
    except PackageNotFoundError:
        return ""
    return source_in(record) if record else ""


def source_in(record: str) -> str:
    """An address for pip, from an installer's direct_url.json. A git one names the very commit."""
    origin = json.loads(record)
    url, git = origin["url"], origin.get("vcs_info", {})
    if not _PUBLIC.fullmatch(url) or "subdirectory" in origin:
        return ""
    if git.get("vcs") == "git":
        return f"git+{url}@{git['commit_id']}"
    return url if "archive_info" in origin else ""
