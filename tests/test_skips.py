import os
import subprocess
import sys

import pytest

from sites import REPOSITORY


@pytest.mark.parametrize(("forbidden", "outcome"), [("", "skipped"), ("1", "error")])
def test_a_missing_corpus_fails_where_skips_are_forbidden(forbidden, outcome):
    settings = {"STORYBIBLE_CORPUS": "", "STORYBIBLE_NO_SKIPS": forbidden, "PYTEST_ADDOPTS": ""}
    command = [sys.executable, "-m", "pytest", "-m", "corpus", "-p", "no:cacheprovider", "tests/names"]
    result = subprocess.run(
        command, cwd=REPOSITORY, env=os.environ | settings, capture_output=True, text=True
    )
    assert result.returncode == bool(forbidden)
    assert outcome in result.stdout.splitlines()[-1]
