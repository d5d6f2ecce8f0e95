"""Whole jobs through `qieci run`."""

import random
from collections.abc import Iterator
from pathlib import Path

from .report import Row, at_most, race
from .timing import Process, medians, require_same_work
from .workspace import Workspace, lines_of


def station_job(workspace: Workspace) -> Iterator[Row]:
    log = workspace.station_log()
    one, two = (Process(workspace.station_job(log, threads)) for threads in (1, 2))
    peers = [
        Process([workspace.peers, "station", variant, workspace.stations, log], "peer")
        for variant in ("charwise", "bytewise")
    ]
    one_thread, two_threads, *theirs = medians(one, two, *peers, rounds=15)
    # The peer knows no folding, and counts CCTV1 in CCTV12345 too.
    require_same_work(one.total_count(), peers[0].total_count(), tolerance=0.03)
    size = log.stat().st_size
    yield race("station job, 200 MB", one_thread, "daachorse program", min(theirs), 2, size)
    yield race("the same on two threads", two_threads, "one thread", one_thread, 1.7, size)


def word_count(workspace: Workspace) -> Iterator[Row]:
    text = workspace.repeated_text(200)
    run = Process([workspace.qieci, "run", text, "--threads", "1"])
    peer = Process([workspace.peers, "word-count", text], "peer")
    ours, theirs = medians(run, peer, rounds=3)
    require_same_work(run.total_count(), peer.total_count(), tolerance=0.05)
    yield race("word count, 200 MB", ours, "jieba-rs program", theirs, 5, text.stat().st_size)


def gzip_input(workspace: Workspace) -> Iterator[Row]:
    log = workspace.station_log()
    archive = workspace.gzipped(log)
    *ours, theirs = medians(
        Process(workspace.station_job(archive, 1)),
        Process(workspace.station_job(archive, 2)),
        Process(["sh", "-c", 'gzip -dc "$0" > /dev/null', archive]),
        rounds=3,
    )
    for threads, seconds in zip(("one thread", "two threads"), ours, strict=True):
        what = f"station job on gzip, {threads}"
        yield race(what, seconds, "`gzip -dc` alone", theirs, 1, log.stat().st_size)


def distinct_keys(workspace: Workspace, millions: int) -> Path:
    """Lines of a device and a station; no device repeats."""

    def make() -> Iterator[bytes]:
        chance = random.Random(2)
        stations = [name for name in lines_of(workspace.stations) if name.endswith("卫视")]
        for number in range(millions * 1_000_000):
            device = (number * 0x9E3779B97F4B % 2**48).to_bytes(6).hex(":")
            yield f"{device}\t{chance.choice(stations)}\n".encode()

    return workspace.made(f"keys-{millions}.tsv", make)


def many_keys(workspace: Workspace) -> Iterator[Row]:
    def run(millions: int, threads: int) -> Process:
        options = ["--text-field", "2", "--key", r"{1}\t{word}", "--nature", "userDefine"]
        options += ["--memory", "256M", "--threads", str(threads), "-u", str(workspace.stations)]
        return Process([workspace.qieci, "run", distinct_keys(workspace, millions), *options])

    for threads in (1, 2):
        script = f'LC_ALL=C sort -S 256M --parallel={threads} "$0" | LC_ALL=C uniq -c'
        peer = Process(["sh", "-c", script, distinct_keys(workspace, 20)], "peer")
        tenth, ours, theirs = medians(run(2, threads), run(20, threads), peer, rounds=3)
        require_same_work(run(20, threads).total_count(), 20_000_000, tolerance=0)
        what = f"20 million keys in 256M, {'one thread' if threads == 1 else 'two threads'}"
        yield race(what, ours, "`sort` and `uniq -c`", theirs, 3)
        yield at_most("its peak resident memory", run(20, threads).peak_bytes() / 2**20, 320, "M")
        yield at_most("its time over that of 2 million", ours / tenth, 12, "x")
