"""Other formats than TSV, and inputs of ten times the usual size."""

import csv
import io
import json
from collections.abc import Callable, Iterator
from pathlib import Path

from .corpora import joined_words
from .report import Row, at_most, race
from .timing import Process, medians, require_same_work
from .workspace import MEGABYTE, Command, Workspace, lines_of

MOST_GROWTH = 13


def as_csv(device: str, text: str) -> bytes:
    line = io.StringIO()
    csv.writer(line).writerow((device, text))
    return line.getvalue().encode()


def as_json(device: str, text: str) -> bytes:
    return json.dumps({"mac": device, "text": text}, ensure_ascii=False).encode() + b"\n"


def as_gb18030(device: str, text: str) -> bytes:
    return f"{device}\t{text}\n".encode("gb18030")


def rewritten_log(workspace: Workspace, name: str, write: Callable[[str, str], bytes]) -> Path:
    log = workspace.station_log()
    return workspace.made(name, lambda: (write(*line.split("\t")) for line in lines_of(log)))


def formats(workspace: Workspace) -> Iterator[Row]:
    """The same records in each, so the ratio is of records a second."""
    by_name = [*workspace.station_words(), "--text-field", "text", "--key", r"{mac}\tTV\t换台"]
    json_log = rewritten_log(workspace, "log.jsonl", as_json)
    gb_log = rewritten_log(workspace, "log-gb18030.tsv", as_gb18030)
    jobs: dict[str, Command] = {
        "CSV": workspace.station_job(rewritten_log(workspace, "log.csv", as_csv)),
        "JSON Lines": [workspace.qieci, "run", json_log, *by_name, "--threads", "1"],
        "GB18030": [*workspace.station_job(gb_log), "--encoding", "gb18030"],
    }
    plain = Process(workspace.station_job(workspace.station_log()), "peer")
    for name, command in jobs.items():
        job = Process(command)
        ours, theirs = medians(job, plain, rounds=7)
        require_same_work(job.total_count(), plain.total_count(), tolerance=0)
        yield race(f"station job on {name}", ours, "TSV", theirs, 0.5)


def growth(workspace: Workspace) -> Iterator[Row]:
    def compiling(scale: int) -> Command:
        words = joined_words(workspace, 350_000 * scale)
        return [workspace.qieci, "compile", words, "-o", "/dev/null"]

    def one_line(scale: int) -> Command:
        text = "".join(workspace.lines())
        size = 5 * scale * MEGABYTE * len(text) // len(text.encode())
        line = workspace.made(f"line-{scale}.txt", lambda: [(text * 13)[:size].encode()])
        return [workspace.qieci, "cut", line, "--threads", "1"]

    def one_character(scale: int) -> Command:
        words = workspace.made(
            "repeats.txt", lambda: (f"{'哈' * n}啊\n".encode() for n in range(200))
        )
        text = workspace.made(f"repeats-{scale}.txt", lambda: [("哈" * scale * MEGABYTE).encode()])
        return [workspace.qieci, "cut", text, "-u", words, "--dict", words, "--threads", "1"]

    for what, command in {
        "`compile` of 3.5 million words": compiling,
        "`cut` of a 50 MB line": one_line,
        "`cut` of one character 10 million times, against 200 words of it": one_character,
    }.items():
        small, large = Process(command(1)), Process(command(10))
        tenth, whole = medians(small, large, rounds=3)
        yield at_most(f"{what}: {whole:.2f} s, over a tenth of it", whole / tenth, MOST_GROWTH, "x")
        peak = large.peak_bytes()
        what = f"its {peak / MEGABYTE:.0f} MB of memory, likewise"
        yield at_most(what, peak / small.peak_bytes(), MOST_GROWTH, "x")
