"""Segmenting in memory, starting and compiling."""

import struct
from collections.abc import Iterator

from .report import Row, at_most, race
from .timing import Process, library, medians, self_timed
from .workspace import MEGABYTE, Workspace, lines_of


def forward_matching(workspace: Workspace) -> Iterator[Row]:
    text = workspace.text()
    peers = {"crawdad": 2.0, "daachorse": None, "jieba": None}
    ours, *theirs = medians(
        library(workspace, "fmm", text, workspace.stations),
        *(
            self_timed([workspace.peers, "segment", peer, workspace.jieba_dictionary, text])
            for peer in peers
        ),
        rounds=5,
    )
    for (peer, target), seconds in zip(peers.items(), theirs, strict=True):
        yield race("`fmm` in memory", ours, peer, seconds, target, text.stat().st_size)


def start_up(workspace: Workspace) -> Iterator[Row]:
    foods = lines_of(workspace.data / "dictionaries/THUOCL_food.txt")
    words = [*lines_of(workspace.stations), *(line.split("\t")[0] for line in foods)][:1000]
    dictionary = workspace.made("1000-words.txt", lambda: [f"{w}\n".encode() for w in words])
    line = workspace.made("one-line.txt", lambda: ["我要看湖南卫视\n".encode()])
    cut = Process([workspace.qieci, "cut", "-u", dictionary], stdin=line)
    ours, theirs = medians(cut, self_timed([workspace.peers, "load-jieba"]), rounds=20)
    yield race("start to first line, 1,000 user words", ours, "jieba-rs loading", theirs, 15)
    yield at_most("its peak resident memory", cut.peak_bytes() / MEGABYTE, 30, " MB")


def trie_bytes(image: bytes) -> int:
    """What follows the header and the eleven arrays of entries; see docs/qdict.md."""
    offset = 24
    for _ in range(11):
        offset += 8 + (struct.unpack_from("<Q", image, offset)[0] + 7) // 8 * 8
    return len(image) - offset


def compiling(workspace: Workspace) -> Iterator[Row]:
    image = workspace.scratch / "jieba.qdict"
    words = workspace.jieba_dictionary
    ours, theirs = medians(
        Process([workspace.qieci, "compile", words, "-o", image]),
        self_timed([workspace.peers, "build-crawdad", words]),
        rounds=5,
    )
    yield race("`compile` of 349,046 words, whole process", ours, "crawdad building", theirs, 3)
    yield at_most("its trie", trie_bytes(image.read_bytes()) / MEGABYTE, 8, " MB")
