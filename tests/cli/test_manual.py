"""Each command that the manual shows with its output gives that output."""

import os
import re
import subprocess
from pathlib import Path

import pytest

PROJECT = Path(__file__).resolve().parents[2]
SHOWN = {
    command: output
    for page in [*PROJECT.glob("README*.md"), *PROJECT.glob("docs/*.md")]
    for block in re.findall(r"```console\n(.*?)```", page.read_text(), re.DOTALL)
    for command, output in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE)
}


@pytest.mark.parametrize("command", sorted(SHOWN))
def test_example(qieci, command):
    os.symlink(qieci.samples, "dict")
    environment = {**os.environ, "PATH": f"{Path(qieci.path).parent}:{os.environ['PATH']}"}
    printed = subprocess.check_output(command, shell=True, env=environment, text=True)
    assert printed == SHOWN[command]
