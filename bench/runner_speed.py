"""Whole jobs through `qieci run`."""

import random
import subprocess
from collections.abc import Iterator
from pathlib import Path

from .corpora import user_dictionaries
from .report import Row, at_most, race, size_name
from .timing import Process, medians, require_same_work
from .workspace import MEGABYTE, Command, Workspace, lines_of


def station_job(workspace: Workspace) -> Iterator[Row]:
    for megabytes, rounds in ((1, 15), (200, 11), (1000, 5)):
        log = workspace.station_log(megabytes)
        one, two = (Process(workspace.station_job(log, threads)) for threads in (1, 2))
        mapper = Process([workspace.qieci, "map", *workspace.station_options()], stdin=log)
        peers = [
            Process([workspace.peers, "station", variant, workspace.stations, log], "peer")
            for variant in ("charwise", "bytewise")
        ]
        mapping, one_thread, two_threads, *theirs = medians(mapper, one, two, *peers, rounds=rounds)
        # The peer knows no folding, and counts CCTV1 in CCTV12345 too.
        require_same_work(one.total_count(), peers[0].total_count(), tolerance=0.03)
        size, what = log.stat().st_size, f"station job, {size_name(megabytes)}"
        peer = "daachorse program", min(theirs)
        row = race(what, one_thread, *peer, 3.5 if megabytes > 1 else 1.5, size)
        yield row.as_headline("station job") if megabytes == 200 else row
        if megabytes > 1:
            yield race(f"{what}, two threads", two_threads, "one thread", one_thread, 1.8, size)
            yield race(f"{what}, through `map`", mapping, *peer, 1.5, size)


def spotting(workspace: Workspace) -> Iterator[Row]:
    text = workspace.repeated_text(200)
    size = text.stat().st_size
    for count, words in user_dictionaries(workspace).items():
        image = words.with_suffix(".qdict")
        subprocess.run([workspace.qieci, "compile", words, "-o", image], check=True)
        options: Command = ["-u", image, "--nature", "userDefine", "--threads", "1"]
        run = Process([workspace.qieci, "run", text, *options])
        peer = Process([workspace.peers, "spot", words, text], "peer")
        ours, theirs = medians(run, peer.after_loading, rounds=3)
        # The peers count a word inside any other, which rules 2 and 4 forbid.
        require_same_work(run.total_count(), peer.total_count(), tolerance=0.3)
        what = f"counting {count} user words, 200 MB"
        yield race(what, ours, "daachorse program, loaded", theirs, 1.5, size)
        if words.stat().st_size < 10 * MEGABYTE:
            script = 'rg -F -o -f "$0" "$1" | LC_ALL=C sort | LC_ALL=C uniq -c'
            ripgrep = Process(["sh", "-c", script, words, text], "peer")
            yield race(what, ours, "`rg`, `sort` and `uniq`", ripgrep(), 1.5, size)


def word_count(workspace: Workspace) -> Iterator[Row]:
    text = workspace.repeated_text(200)
    peer = Process([workspace.peers, "word-count", text], "peer")
    modes = ("fmm", "best")
    runs = [
        Process([workspace.qieci, "run", text, "--mode", mode, "--threads", "1"], mode)
        for mode in modes
    ]
    *ours, theirs = medians(*runs, peer, rounds=3)
    for mode, run, seconds in zip(modes, runs, ours, strict=True):
        require_same_work(run.total_count(), peer.total_count(), tolerance=0.05)
        what = f"word count in `{mode}`, 200 MB"
        row = race(what, seconds, "jieba-rs program", theirs, 5, text.stat().st_size)
        yield row.as_headline("word count") if mode == "fmm" else row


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
