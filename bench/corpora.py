"""Kinds of text and sizes of dictionary, made from the public data."""

import random
import subprocess
from collections.abc import Iterable, Iterator
from pathlib import Path

from .workspace import MEGABYTE, Workspace, lines_of, up_to


def saved(workspace: Workspace, name: str, lines: Iterable[str]) -> Path:
    return workspace.made(name, lambda: (f"{line}\n".encode() for line in lines))


def server_log(workspace: Workspace) -> Iterator[str]:
    """Nine bytes in ten are ASCII."""
    chance = random.Random(4)
    utterances = workspace.lines("text/dialog_*.txt")
    while True:
        yield (
            f"2027-01-{chance.randint(1, 28):02}"
            f" {chance.randrange(24):02}:{chance.randrange(60):02}"
            f" INFO [worker-{chance.randrange(32)}] GET /api/v2/search status=200"
            f" client=10.{chance.randrange(256)}.{chance.randrange(256)}.{chance.randrange(256)}"
            f" trace={chance.randbytes(8).hex()} took={chance.randrange(900)}ms"
            f" query={chance.choice(utterances)[:5]}\n"
        )


def utterances(workspace: Workspace) -> Path:
    return saved(workspace, "utterances.txt", workspace.lines("text/dialog_*.txt"))


def passages(workspace: Workspace) -> Path:
    long_lines = (line for line in workspace.lines("text/wiki_*.txt") if len(line) > 200)
    return saved(workspace, "passages.txt", long_lines)


def kinds_of_text(workspace: Workspace) -> dict[str, Path]:
    converting = ["opencc", "-c", "s2twp.json", "-i", str(workspace.text())]
    sentences = (line.replace(" ", "") for line in workspace.lines("gold/*.txt"))
    return {
        "short utterances": utterances(workspace),
        "long passages": passages(workspace),
        "a mostly ASCII log": workspace.made(
            "server.log", lambda: up_to(4 * MEGABYTE, server_log(workspace))
        ),
        "traditional text": workspace.made(
            "traditional.txt", lambda: [subprocess.check_output(converting)]
        ),
        "text not used in tuning": saved(workspace, "sentences.txt", sentences),
    }


def joined_words(workspace: Workspace, count: int) -> Path:
    """A dictionary of distinct pairs of real words."""

    def make() -> Iterator[str]:
        chance = random.Random(3)
        words = [line.split()[0] for line in lines_of(workspace.jieba_dictionary)]
        pairs: dict[str, None] = {}
        while len(pairs) < count:
            pairs[chance.choice(words) + chance.choice(words)] = None
        yield from pairs

    return saved(workspace, f"words-{count}.txt", make())


def user_dictionaries(workspace: Workspace) -> dict[str, Path]:
    """Plain lists, which every peer can read."""
    lists = sorted((workspace.data / "dictionaries").glob("THUOCL_*.txt"))
    words = {line.split("\t")[0].strip(): None for path in lists for line in lines_of(path)}
    thuocl = [word for word in words if word and " " not in word]
    places = [
        "北京",
        "故宫",
        "天安门",
        "颐和园",
        "周杰伦",
        "地铁站",
        "电影",
        "门票",
        "烤鸭",
        "博物馆",
    ]
    more = (word for word in lines_of(joined_words(workspace, 2_850_000)) if word not in words)
    return {
        "10": saved(workspace, "user-10.txt", places),
        "1,000": saved(workspace, "user-1000.txt", random.Random(5).sample(thuocl, 1000)),
        "150,000": saved(workspace, "user-thuocl.txt", thuocl),
        "3 million": saved(workspace, "user-3000000.txt", [*thuocl, *more]),
    }
