"""Runs the chosen suites and prints their results as a Markdown table. A run of all also draws
docs/speed.svg."""

import argparse
from collections.abc import Callable, Iterator
from pathlib import Path

from . import accuracy, chart, core_speed, input_speed, java_speed, python_speed, runner_speed
from .report import Row, describe_machine, table_header
from .workspace import PROJECT, Workspace

SUITES: dict[str, Callable[[Workspace], Iterator[Row]]] = {
    "user-words": accuracy.user_words,
    "f1": accuracy.segmentation,
    "fmm": core_speed.forward_matching,
    "best": core_speed.probable_paths,
    "cut": core_speed.cutting,
    "start": core_speed.start_up,
    "compile": core_speed.compiling,
    "station": runner_speed.station_job,
    "ansj": java_speed.ansj_job,
    "spot": runner_speed.spotting,
    "word-count": runner_speed.word_count,
    "gzip": runner_speed.gzip_input,
    "many-keys": runner_speed.many_keys,
    "formats": input_speed.formats,
    "growth": input_speed.growth,
    "python": python_speed.python_module,
    "hadoop": java_speed.hadoop_job,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that docs/performance.md describes")
    parser.add_argument("suites", nargs="*", help=f"any of {', '.join(SUITES)} (default: all)")
    arguments = parser.parse_args()
    if unknown := set(arguments.suites) - set(SUITES):
        parser.error(f"no such suite: {', '.join(sorted(unknown))}")
    if not (arguments.data / "text").is_dir():
        parser.error(f"{arguments.data} has no folder named text; see docs/performance.md")

    workspace = Workspace(arguments.data.resolve())
    print(describe_machine(workspace), end="\n\n")
    print(table_header())
    rows = []
    for name in arguments.suites or SUITES:
        for row in SUITES[name](workspace):
            print(row.markdown(), flush=True)
            rows.append(row)
    if not arguments.suites:
        (PROJECT / "docs/speed.svg").write_text(chart.draw(rows))


if __name__ == "__main__":
    main()
