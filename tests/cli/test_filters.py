"""Synonyms, stop words and natures."""

import pytest


@pytest.fixture
def aliases(qieci):
    return ["-u", qieci.samples / "station.txt", "--synonyms", qieci.samples / "synonyms.txt"]


@pytest.mark.parametrize("mode", ["fmm", "best"])
def test_aliases_count_under_the_first_name(qieci, aliases, mode):
    text = "看芒果台\n换湖南卫视\ncctv-8和央视8\n央视88"
    counts = qieci("run", *aliases, "--nature", "station", "--mode", mode, stdin=text)
    assert counts == "中央八台\t2\n湖南卫视\t2\n"


def test_an_alias_is_shown_as_typed_with_the_nature_of_the_first(qieci, aliases):
    assert qieci("cut", *aliases, "--format", "tagged", stdin="看芒果台") == "看/v 芒果台/station\n"


@pytest.mark.parametrize(
    ("name", "contents"),
    [
        ("s.txt", "\ufeff北京\t帝都\r\n\r\n"),
        ("s.txt", "北京 \t 帝都\t\t"),
        ("s.csv", '"北京",帝都,,\r\n'),
    ],
)
def test_synonyms_load_as_people_save_them(qieci, write, name, contents):
    options = ["--synonyms", write(name, contents), "--nature", "ns"]
    assert qieci("run", *options, stdin="北京是帝都") == "北京\t2\n"


@pytest.mark.parametrize(
    ("contents", "message"),
    [
        ("北京 帝都\n", "s.txt:1: this line has one name"),
        ("北京\t帝都\n南京\t帝都\n", 's.txt:2: "帝都" is also in the group of "北京"'),
        ("北京\t帝都\n湖南卫视；芒果台\n", "s.txt:2: this line has one name"),
        ("北京\t帝都\nCCTV1 CCTV-1\n", "s.txt:2: this line has one name"),
        ("\n", "s.txt: this file is empty"),
    ],
)
def test_synonyms_with_a_mistake_are_refused(qieci, write, contents, message):
    assert message in qieci.fails("cut", "--synonyms", write("s.txt", contents))


def test_a_group_that_starts_with_an_unknown_word_gets_a_warning(qieci, write):
    options = ["-u", qieci.samples / "station.txt", "--synonyms", write("s.txt", "星澜台\t星台")]
    assert 's.txt:1: "星澜台" is in no dictionary' in qieci.warns("cut", *options)[1]


def test_stop_words_are_left_out_after_folding(qieci, write):
    stop = ["--stop-words", write("stop.txt", "的\r\nthe\r\n，\r\n")]
    assert qieci("cut", *stop, stdin="The 我的猫, cat\n的") == "我 猫 cat\n\n"
    assert qieci("run", *stop, stdin="ＴＨＥ我的猫") == "我\t1\n猫\t1\n"


def test_natures_filter_cut_and_jobs(qieci):
    assert qieci("cut", "--nature", "n*", stdin="我爱北京，爱猫") == "北京 猫\n"
    assert (
        qieci("cut", "--skip-nature", "w", "--skip-nature", "v", stdin="我爱北京，") == "我 北京\n"
    )
    assert qieci("run", "--nature", "n*", "--skip-nature", "ns", stdin="北京的猫") == "猫\t1\n"
    assert "matches no nature" in qieci.fails("cut", "--skip-nature", "none")


def test_a_group_counts_under_the_spelling_of_its_first_name(qieci, write):
    assert qieci("run", "--synonyms", write("s.txt", "TVB\ttvb\t无线"), stdin="无线") == "TVB\t1\n"


def test_search_does_not_count_a_name_again_for_the_alias_inside_it(qieci, write):
    options = ["--synonyms", write("s.txt", "清华大学\t清华"), "--mode", "search"]
    assert "清华大学\t1" in qieci("run", *options, stdin="清华大学")


def test_a_stop_word_stands_for_its_group(qieci, write, aliases):
    stop = ["--stop-words", write("stop.txt", "芒果台")]
    assert qieci("cut", *aliases, *stop, stdin="芒果台和湖南卫视") == "和\n"


@pytest.mark.parametrize("line", ["的,了,我", "的 了 我", "的、了", "的；了", "的\t了\t我"])
def test_stop_words_on_one_line_are_refused(qieci, write, line):
    message = qieci.fails("cut", "--stop-words", write("stop.txt", line))
    assert "stop.txt:1: this seems to be several words" in message


def test_a_sheet_of_stop_words_has_one_column(qieci, write):
    message = qieci.fails("cut", "--stop-words", write("stop.csv", "1,的\n2,了\n"))
    assert "stop.csv:1: this seems to be several words" in message
