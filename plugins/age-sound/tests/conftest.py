import pytest


@pytest.fixture(autouse=True)
def no_device(monkeypatch, tmp_path):
    """Whoever runs these tests hears nothing. The repository's own tests listen, through a sound server."""
    monkeypatch.setenv("SSH_TTY", "/dev/pts/0")
    monkeypatch.setenv("AGE_HOME", str(tmp_path / "home"))
