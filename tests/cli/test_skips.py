"""The rule on skipping, which conftest.py applies."""
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.parametrize("source, allowed_in_ci", [
    ("def test(): pytest.skip('no tool')", False),
    ("@pytest.mark.skipif(True, reason='no tool')\ndef test(): pass", False),
    ("pytest.importorskip('no_such_module')", False),
    ("def test(): subprocess.run(['sh', '-c', 'exit 77'], check=True)", False),
    ("def test(): pytest.skip('not applicable: under a sanitizer')", True)])
def test_a_skip_fails_continuous_integration_unless_it_is_not_applicable(source, allowed_in_ci):
    shutil.copy(Path(__file__).with_name("conftest.py"), ".")
    Path("test_one.py").write_text(f"import pytest, subprocess\n{source}\n")
    for ci, skips in ("", True), ("true", allowed_in_ci):
        done = subprocess.run([sys.executable, "-m", "pytest", "-q"], capture_output=True, text=True,
                              env={**os.environ, "CI": ci, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"})
        assert ("1 skipped" in done.stdout, done.returncode in (1, 2)) == (skips, not skips), done.stdout
