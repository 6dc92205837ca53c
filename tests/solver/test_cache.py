"""The cache of machine code, tried on a function that compiles in a moment."""

import shutil

import pytest

from games.solver.compiling import entry_point


def double(number):
    return 2 * number


def start():
    """What a new process does. True if it had to compile."""
    compiled = entry_point(double)
    assert compiled(21) == 42
    return not compiled.stats.cache_hits


def flip_a_byte(path):
    content = bytearray(path.read_bytes())
    content[len(content) // 2] ^= 1
    path.write_bytes(content)


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    assert start()
    return tmp_path / "cache"


@pytest.mark.parametrize(
    ("files", "damage"),
    [
        ("*.nbc", flip_a_byte),
        ("*.nbi", lambda path: path.write_bytes(b"")),
        ("*.nbc", lambda path: path.unlink()),
        ("*.sha256", lambda path: path.write_bytes(b"\xff")),
    ],
)
def test_a_damaged_file_is_compiled_again_once(cache, caplog, files, damage):
    (path,) = cache.rglob(files)
    damage(path)
    assert [start(), start()] == [True, False]
    assert caplog.text.count("cache is damaged") == 1


def test_it_serves_the_same_source_at_another_path(tmp_path):
    copy = shutil.copy(__file__, tmp_path)
    moved = type(double)(double.__code__.replace(co_filename=str(copy)), globals())
    compiled = entry_point(moved)
    assert compiled(21) == 42
    assert compiled.stats.cache_hits
