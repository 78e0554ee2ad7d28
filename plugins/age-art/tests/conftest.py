import pytest

import age_art


@pytest.fixture
def load(tmp_path):
    """`load(name, content)` writes a file, and loads it."""

    def load(name, content, **options):
        (tmp_path / name).write_bytes(content)
        return age_art.load(tmp_path / name, **options)

    return load
