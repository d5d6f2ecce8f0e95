"""These tests drive the real program, named by $QIECI, in a directory of their own."""

import os
import subprocess
from pathlib import Path

import pytest

PROJECT = Path(__file__).resolve().parents[1]


class Program:
    path = os.environ.get("QIECI", str(PROJECT / "build/qieci"))
    samples = PROJECT / "dict"
    data = PROJECT / "tests/data"
    is_sanitized = bool(os.environ.get("QIECI_SANITIZE"))

    def run(self, *arguments, stdin="", prefix=(), **options):
        stdin = stdin.encode() if isinstance(stdin, str) else stdin
        options.setdefault("stdout", subprocess.PIPE)
        command = [*prefix, self.path, *map(str, arguments)]
        return subprocess.run(command, input=stdin, stderr=subprocess.PIPE, timeout=300, **options)

    def __call__(self, *arguments, **options):
        """The output of a command that succeeds in silence."""
        result = self.run(*arguments, **options)
        assert (result.returncode, result.stderr.decode()) == (0, "")
        return result.stdout.decode()

    def warns(self, *arguments, **options):
        result = self.run(*arguments, **options)
        assert result.returncode == 0, result.stderr
        return result.stdout.decode(), result.stderr.decode()

    def fails(self, *arguments, status=1, **options):
        """The message of a command that fails and prints no result."""
        result = self.run(*arguments, **options)
        message = result.stderr.decode(errors="replace")
        assert (result.returncode, result.stdout or b"") == (status, b""), message
        assert "Sanitizer" not in message and "runtime error" not in message
        return message

    def start(self, *arguments, **options):
        return subprocess.Popen([self.path, *map(str, arguments)], stdin=subprocess.PIPE, **options)


@pytest.fixture
def qieci(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Program()


@pytest.fixture
def write(tmp_path):
    def write_file(name, contents):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return name

    return write_file


@pytest.fixture
def station(qieci):
    """The options of the station job."""
    words = ["-u", qieci.samples / "station.txt", "--nature", "*station*"]
    return [*words, "--text-field", "2", "--key", r"{1}\tTV\t换台"]


@pytest.fixture
def by_device(qieci):
    """The options of a job with a key for each first field, if the second is 翡翠台."""
    words = ["-u", qieci.samples / "station.txt", "--nature", "station"]
    return [*words, "--text-field", "2", "--key", "{1}"]
