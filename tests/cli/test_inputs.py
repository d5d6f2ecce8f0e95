import bz2
import gzip
import os
import subprocess
import zlib

import pytest


def zstd(data):
    return subprocess.run(["zstd", "-c"], input=data, capture_output=True, check=True).stdout


CODECS = {
    "gz": gzip.compress,
    "GZ": gzip.compress,
    "deflate": zlib.compress,
    "bz2": bz2.compress,
    "zst": zstd,
}
TEXT = "".join(f"{n} 电视\n" for n in range(30000)).encode()


@pytest.fixture
def logs(write):
    for name in ["01/a", "01/b", "02/deep/c", "02/_tmp/x", "02/.x", "_x", "1[0]/d"]:
        write(f"logs/{name}.log", name[-1] + "\n")


@pytest.mark.usefixtures("logs")
@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["logs"], "a b c d"),
        (["logs/0*"], "a b c"),
        (["logs/*/[b-z].log"], "b d"),
        (["logs/{01/a.log,02}"], "a c"),
        (["logs/01/b.log,logs/02/"], "b c"),
        (["logs/1[0]"], "d"),
        (["logs/01/a.log", "-", "logs/01/a.log"], "a piped a"),
    ],
)
def test_inputs_are_found_as_hadoop_finds_them(qieci, arguments, words):
    assert qieci("cut", *arguments, stdin="piped").split() == words.split()


@pytest.mark.usefixtures("logs")
@pytest.mark.parametrize("argument", ["logs/03", "logs/*.gz", "logs/01,logs/03", "empty", ""])
def test_an_input_that_matches_no_file_fails(qieci, argument):
    os.mkdir("empty")
    assert "matches no file" in qieci.fails("run", "logs/01", argument)


@pytest.mark.usefixtures("logs")
def test_a_hidden_file_that_is_named_is_not_skipped_in_silence(qieci):
    output, warning = qieci.warns("run", "logs/01/a.log", "logs/_x.log")
    assert output == "a\t1\n" and "_x.log: skipped" in warning
    assert "no input is left" in qieci.fails("run", "logs/_x.log")


@pytest.mark.parametrize("extension", CODECS)
def test_every_member_of_an_archive_is_read(qieci, write, extension):
    members = [CODECS[extension](part) for part in (TEXT[:100001], b"", TEXT[100001:])]
    archive = write(f"a.{extension}", b"".join(members) + b"\0" * 512)
    assert qieci("cut", archive, "--threads", 3).encode() == TEXT
    assert qieci("run", archive, archive, "--top", 1, "--threads", 3) == "电视\t60000\n"


@pytest.mark.parametrize("extension", ["gz", "bz2", "zst"])
def test_a_damaged_archive_fails(qieci, write, extension):
    whole = CODECS[extension](TEXT)
    middle = len(whole) // 2
    flipped = whole[:middle] + bytes([whole[middle] ^ 1]) + whole[middle + 1 :]
    for damaged in (
        b"",
        whole[:middle],
        whole[:-1],
        whole + whole[:5],
        whole + b"junk",
        flipped,
        TEXT,
    ):
        archive = write(f"a.{extension}", damaged)
        message = qieci.fails("run", archive, "-o", "out", "--max-bad-records", "all")
        assert f"{archive}: cannot decompress" in message
        assert os.listdir() == [archive]


@pytest.mark.parametrize("name", ["a.xz", "a.zip", "a.tar.gz", "a.xlsx"])
def test_other_archives_are_refused_by_name(qieci, write, name):
    assert "unpack or export" in qieci.fails("run", write(name, "a"))


def test_an_unreadable_file_fails(qieci, write):
    write("logs/a", "a")
    os.chmod(write("logs/b", "b"), 0)
    as_plain_user = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"]
    prefix = as_plain_user if os.geteuid() == 0 else []
    assert "logs/b: cannot open it: Permission denied" in qieci.fails("run", "logs", prefix=prefix)


def test_a_file_that_shrinks_fails(qieci, write):
    os.mkfifo("first")
    log = write("second", TEXT)
    with qieci.start(
        "run", "first", log, "-o", "out", "--threads", 1, stderr=subprocess.PIPE
    ) as job:
        with open("first", "wb"):
            os.truncate(log, 7)
        assert b"second: the file shrank" in job.stderr.read()
    assert job.returncode == 1 and not os.path.exists("out")
