import sys

import pytest

import sitegen
from tests.browsers import drivers
from tests.browsers.course import FILES


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    root = tmp_path_factory.mktemp("course")
    for name, text in FILES.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, "utf-8")
    built = sitegen.build(root)
    assert not built.warnings
    return built.folder


@pytest.fixture(scope="module", params=["webkit", "firefox"])
def window(request, tmp_path_factory):
    if sys.platform != "linux":
        pytest.skip("WebKit and Firefox are driven on Linux only")
    with getattr(drivers, request.param)(tmp_path_factory.mktemp(request.param)) as opened:
        yield opened
