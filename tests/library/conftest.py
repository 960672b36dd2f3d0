import pytest

from factcheck import Library


@pytest.fixture
def library(tmp_path):
    return Library.open(tmp_path / "archive", create=True)


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write
