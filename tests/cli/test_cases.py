"""Model-written inputs for faults that users of other segmenters reported."""

import json
from pathlib import Path

import pytest

LINES = (Path(__file__).parent.parent / "data/cases.jsonl").read_bytes().splitlines()
CASES = [json.loads(line) for line in LINES]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["kind"])
def test_case(qieci, write, case):
    words = "".join(line + "\n" for line in case["user_dict"])
    encoding = case.get("dict_encoding", "utf-8")
    options = ["--dict-encoding", encoding, "-u", write("user.txt", words.encode(encoding))]
    options = options if words else []
    tokens = json.loads(qieci("cut", "--format", "jsonl", *options, stdin=case["text"]))["tokens"]
    for text, nature in case["must"]:
        assert any(t["text"] == text and nature in (None, t["nature"]) for t in tokens), tokens
    assert not {token["text"] for token in tokens} & set(case["must_not"])
