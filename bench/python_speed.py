"""The module beside jieba and rjieba, each returning a list of words for each text."""

import logging
import sys
import time
from collections.abc import Callable, Iterator

import jieba
import qieci
import rjieba

from .corpora import passages, utterances
from .report import Row, race
from .timing import Timer, medians, require_same_work, self_timed
from .workspace import Workspace, lines_of

FIRST_CUT = """
import time
start = time.perf_counter()
import {0}
{0}.cut("我要看湖南卫视")
print('{{"seconds": %f}}' % (time.perf_counter() - start))
"""


def timed(work: Callable[[], object]) -> Timer:
    def run() -> float:
        start = time.perf_counter()
        work()
        return time.perf_counter() - start

    return run


def beside_peers(kind: str, texts: list[str]) -> Iterator[Row]:
    def words_by(cut: Callable[[str], list[str]]) -> Callable[[], int]:
        return lambda: sum(map(len, map(cut, texts)))

    segmenter = qieci.Segmenter(mode="best")
    size = sum(len(text.encode()) for text in texts)
    cuts = [words_by(cut) for cut in (segmenter.cut, rjieba.cut, jieba.lcut)]
    require_same_work(cuts[0](), cuts[1](), tolerance=0.1)
    ours, rust, python = medians(*map(timed, cuts), rounds=3)
    row = race(f"Python `cut` in `best`, {kind}", ours, "rjieba", rust, 3, size)
    yield row.as_headline("Python cut") if "short" in kind else row
    yield race(f"Python `cut` in `best`, {kind}", ours, "jieba", python, 50, size)
    ours, rust = medians(
        timed(lambda: segmenter.cut_batch(texts, threads=1)),
        timed(lambda: list(map(rjieba.cut, texts))),
    )
    yield race(f"Python `cut_batch`, {kind}", ours, "rjieba", rust, 1.5, size)


def python_module(workspace: Workspace) -> Iterator[Row]:
    jieba.setLogLevel(logging.ERROR)
    jieba.initialize()
    yield from beside_peers("short utterances", lines_of(utterances(workspace)))
    yield from beside_peers("long passages", lines_of(passages(workspace)))
    names = ("qieci", "rjieba")
    ours, theirs = medians(
        *(self_timed([sys.executable, "-c", FIRST_CUT.format(n)]) for n in names)
    )
    yield race("Python import and first `cut`", ours, "rjieba", theirs, 10)
