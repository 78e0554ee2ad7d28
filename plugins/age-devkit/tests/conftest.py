import os
import subprocess
import sys

import pytest

pytest_plugins = ["pytester"]


@pytest.fixture
def plugins():
    return ["age_devkit", "age_behaviours"]


@pytest.fixture
def site(tmp_path):
    """A folder that is on the path of `python` and `age`."""
    (tmp_path / "site").mkdir()
    return tmp_path / "site"


@pytest.fixture
def python(tmp_path, site):
    def run(*words, typed=""):
        environment = {**os.environ, "PYTHONPATH": str(site), "AGE_HOME": str(tmp_path / "home")}
        return subprocess.run(
            [sys.executable, *words], cwd=tmp_path, env=environment, input=typed, capture_output=True, text=True
        )

    return run


@pytest.fixture
def age(python):
    return lambda *words, **settings: python("-m", "age_core", *words, **settings)


@pytest.fixture
def install(site):
    """Put a real distribution of one module on the path."""

    def write(distribution, source):
        module = distribution.replace("-", "_")
        (site / f"{module}.py").write_text(source)
        record = site / f"{module}-1.0.dist-info"
        record.mkdir()
        (record / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {distribution}\nVersion: 1.0\n")
        (record / "entry_points.txt").write_text(f"[age]\nplugin = {module}\n")

    return write
