import shutil

import pytest

from tests.conftest import ROOT


@pytest.fixture
def starter(tmp_path):
    for part in ("content", "datasets"):
        shutil.copytree(ROOT / "templates/starter" / part, tmp_path / part)
    return tmp_path
