"""CSV and JSON Lines, against Python's own readers and writers."""

import csv
import gzip
import io
import json
import random
from collections import Counter

import pytest

TASK = {"mapreduce_task_id": "task_1", "mapreduce_map_input_file": "hdfs://a/log.csv"}


def escaped(field):
    return field.replace("\t", r"\t").replace("\r", r"\r").replace("\n", r"\n")


def random_rows(count):
    chance = random.Random(1)
    pieces = ["翡翠台", ",", ";", '"', "\n", "\r\n", "\r", "\t", " ", "\\", "😀", "好"]
    return [
        ["".join(chance.choices(pieces, k=k)) for k in (2, chance.randrange(6), 1)]
        for _ in range(count)
    ]


def expected_counts(rows):
    counts = Counter()
    for device, text, _ in rows:
        counts[escaped(device)] += text.count("翡翠台")
    return "".join(f"{key}\t{counts[key]}\n" for key in sorted(+counts, key=str.encode))


def as_csv(rows, **dialect):
    text = io.StringIO(newline="")
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


@pytest.fixture
def by_name(by_device):
    return [*by_device[:4], "--text-field", "said", "--key", "{user.id}"]


@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_csv_with_quoted_separators_and_line_breaks(qieci, write, by_name, quoting, separator):
    rows = random_rows(30000)
    dialect = {"quoting": quoting, "delimiter": separator}
    write("a.csv", "\ufeff" + as_csv([["user.id", "said", "wrapped\nname"], *rows], **dialect))
    swapped = as_csv([row[::-1] for row in [["user.id", "said", "x"], *rows]], **dialect)
    write("b.CSV.gz", gzip.compress(swapped.removesuffix("\r\n").encode()))
    options = [*by_name, "--header", "--separator", separator, "--threads", 3]
    assert qieci("run", "a.csv", "b.CSV.gz", *options) == expected_counts(rows * 2)


@pytest.mark.parametrize("only_ascii", [False, True])
def test_json_lines_with_dotted_names(qieci, write, by_name, only_ascii):
    rows = random_rows(10000)
    records = (
        {"list": [{"said": "翡翠台"}], "user": {"more": {"id": 1}, "id": a}, "said": b, "id": c}
        for a, b, c in rows
    )
    log = "\ufeff" + "\r\n\n".join(json.dumps(r, ensure_ascii=only_ascii) for r in records)
    assert qieci("run", write("a.jsonl", log), *by_name) == expected_counts(rows)
    assert qieci("run", "--input-format", "jsonl", *by_name, stdin=log) == expected_counts(rows)


def test_json_scalars_keep_their_text(qieci, write, by_name):
    ids = ["12345678901234567890123", "-1.50e3", "true", "null"]
    log = "".join(f'{{"user.id": {value}, "said": "翡翠台"}}\n' for value in ids)
    log += '{"user": {"id": "quiet"}, "said": null}'
    keys = ["", "-1.50e3", "12345678901234567890123", "true"]
    assert qieci("run", write("a.ndjson", log), *by_name) == "".join(f"{k}\t1\n" for k in keys)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b'{"said": "a"', "not valid JSON"),
        (b'{"said": "a"} {}', "not valid JSON"),
        (b'[{"said": "a"}]', 'no string or number named "said"'),
        (b'{"said": ["a"]}', 'no string or number named "said"'),
        (b'{"said": "\\ud800"}', "not valid JSON"),
        (b'{"said": "\xba\xfe"}', "--encoding"),
        (b"[" * 1_000_000, "deeper than the limit of 100"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_json_line_is_named_and_can_be_skipped(qieci, write, line, cause):
    job = [
        "run",
        write("a.jsonl", b'{"said": "a", "unused": "\xff"}\n' + line),
        "--text-field",
        "said",
    ]
    message = qieci.fails(*job)
    assert "a.jsonl:2: " in message and cause in message
    assert qieci.warns(*job, "--max-bad-records", 1)[0] == "a\t1\n"


@pytest.mark.parametrize(
    ("line", "cause", "can_skip"),
    [
        ('1,"a" b', "a quote is not closed at the end", True),
        ("1,a,b", "more fields than the header", True),
        ("1", "needs field 2", True),
        ('1,"a\n2,b', "never closed", False),
        ('"1,a\n2,"b"c",d', "a quote is not closed at the end", False),
    ],
)
def test_bad_csv_never_swallows_records_in_silence(qieci, write, line, cause, can_skip):
    job = [
        "run",
        write("a.csv", f'id,said\n"two\nlines",5" a,\n{line}\n'),
        "--header",
        "--text-field",
        2,
    ]
    message = qieci.fails(*job)
    assert "a.csv:4: " in message and cause in message
    assert qieci.run(*job, "--max-bad-records", "all").returncode == (0 if can_skip else 1)


def test_settings_that_do_not_suit_a_file_fail_before_any_is_read(qieci, write):
    files = [write("a.jsonl", '{"said": "a"}'), write("b.tsv", "a")]
    assert "--header" in qieci.fails("cut", *files, "--text-field", "said")
    assert "--text-field" in qieci.fails("cut", *files[::-1])


@pytest.mark.parametrize("form", ["words", "jsonl"])
def test_cut_keeps_csv_valid(qieci, write, form):
    rows = [*random_rows(500), ["long", '好"' * 100_000, ""]]
    output = qieci("cut", write("a.csv", as_csv(rows)), "--text-field", 2, "--format", form)
    csv.field_size_limit(1 << 30)
    for row, cut in zip(rows, csv.reader(io.StringIO(output, newline="")), strict=True):
        words = (
            cut[1].split() if form == "words" else [t["text"] for t in json.loads(cut[1])["tokens"]]
        )
        assert [cut[0], "".join(words), cut[2]] == [row[0], "".join(row[1].split()), row[2]]


def test_cut_gives_one_line_for_a_json_record(qieci, write):
    log = write("a.jsonl", '{"said": "电视\\n节目\\t吧"}\n{"said": "\\\\N"}')
    assert qieci("cut", log, "--text-field", "said") == "电视 节目 吧\n\\ N\n"


def test_what_a_split_could_break_is_refused_under_hadoop(qieci, by_device):
    job = ["map", *by_device, "--max-bad-records", "all"]
    assert qieci.warns(*job, stdin='"a,b",翡翠台\n', env=TASK)[0] == "a,b\t1\n"
    assert "Hadoop may cut" in qieci.fails(*job, stdin='a,"翡翠台\n"\n', env=TASK)
    assert "never closed" in qieci.fails(*job, stdin='a,"翡翠台\n', env=TASK)
    assert "UTF-16 cannot" in qieci.fails(
        "hadoop", "/a", "-o", "/b", "--encoding", "utf-16", "--dry-run"
    )


def test_a_header_name_matches_in_any_case_unless_one_is_exact(qieci):
    job = ["run", "--header", "--text-field", "text", "--key", "{id}"]
    assert qieci(*job, stdin="ID\tid\tＴＥＸＴ\n1\t2\t猫") == "2\t1\n"
    assert "more than one" in qieci.fails(*job, stdin="ID\tId\ttext\n1\t2\t猫")


@pytest.mark.parametrize("blank", [" ", "\u3000", "\u00a0", "\u2003"])
def test_a_line_of_any_whitespace_is_not_a_record(qieci, blank):
    assert "in 0 records" in qieci.warns("run", stdin=blank + "\n")[1]
