"""The real program against text that people segmented."""

import json
import logging
import subprocess
from collections.abc import Iterator
from itertools import accumulate, pairwise
from pathlib import Path

import jieba

from .report import Row, at_most
from .workspace import Command, Workspace, lines_of

Span = tuple[int, int]

FOLDING = {code: code - 0xFF01 + ord("!") for code in range(0xFF01, 0xFF5F)}


def folded(text: str) -> str:
    return "".join(c.lower() if c.isascii() else c for c in text.translate(FOLDING))


def true_occurrences(text: str, boundaries: list[int], words: set[str]) -> set[Span]:
    """Leftmost-longest among the occurrences with both ends on gold boundaries."""
    found = set()
    free_from = 0
    for begin in boundaries:
        ends = [end for end in boundaries if end > begin >= free_from and text[begin:end] in words]
        if ends:
            free_from = ends[-1]
            found.add((begin, free_from))
    return found


def user_word_lists(workspace: Workspace) -> list[Path]:
    lists = sorted((workspace.data / "dictionaries").glob("*.txt"))
    return [path for path in lists if path.stem not in ("THUOCL_poem", "THUOCL_chengyu")]


def user_words(workspace: Workspace) -> Iterator[Row]:
    lists = user_word_lists(workspace)
    words = {folded(line.split("\t")[0].strip()) for path in lists for line in lines_of(path)}
    sentences = [line.split() for line in workspace.lines("gold/*.txt")]
    command: Command = [workspace.qieci, "cut", "--format", "jsonl"]
    command += [f"--user-dict={path}" for path in lists]
    text = "".join("".join(sentence) + "\n" for sentence in sentences)
    output = subprocess.run(command, input=text.encode(), capture_output=True, check=True).stdout

    total = missed = across = 0
    for sentence, line in zip(sentences, output.splitlines(), strict=True):
        boundaries = [0, *accumulate(map(len, sentence))]
        truth = true_occurrences(folded("".join(sentence)), boundaries, words)
        tokens = json.loads(line)["tokens"]
        hits = {(t["start"], t["end"]) for t in tokens if t["nature"] == "userDefine"}
        total += len(truth)
        missed += len(truth - hits)
        across += sum(
            not {begin, end} <= set(boundaries)
            and not any(left <= begin and end <= right for left, right in pairwise(boundaries))
            for begin, end in hits
        )
    what = f"user words: {missed} of {total:,} missed, plus {across} hits across gold words"
    yield at_most(what, missed + across, 300)


def spans_of(words: list[str]) -> set[Span]:
    return set(pairwise([0, *accumulate(map(len, words))]))


def jieba_f1(gold: Path) -> float:
    jieba.setLogLevel(logging.ERROR)
    right = total = 0
    for sentence in map(str.split, lines_of(gold)):
        truth, cut = spans_of(sentence), spans_of(jieba.lcut("".join(sentence)))
        right += len(truth & cut)
        total += len(truth) + len(cut)
    return 2 * right / total


def segmentation(workspace: Workspace) -> Iterator[Row]:
    dev, train = (workspace.data / f"gold/ud_{name}.txt" for name in ("gsdsimp_dev", "gsd_train"))
    image = workspace.scratch / "corpus.qdict"
    subprocess.run([workspace.qieci, "compile", "--from-corpus", train, "-o", image], check=True)

    def f1(*options: str | Path) -> float:
        table = subprocess.check_output([workspace.qieci, "eval", dev, *options], text=True)
        return float(dict(line.split("\t") for line in table.splitlines())["F1"])

    best, beside = f1("--mode", "best"), f"jieba: {jieba_f1(dev):.3f}"
    yield Row("F1 of `best`", f"{best:.3f}", beside, target="0.805", met=best >= 0.805)
    yield Row("F1 of `fmm`", f"{f1():.3f}", beside)
    own = f1("--mode", "best", "--dict", image)
    yield Row("F1 of `best` with a dictionary from the training file", f"{own:.3f}", beside)
