"""Real engines. `./dev test-cluster` installs them, and runs these on a loopback-only network."""

import os
import random
import shutil
import subprocess
from pathlib import Path

import pytest

HERE = Path(__file__).resolve().parent


class Hadoop:
    """A client under a POSIX locale."""

    def __init__(self, home, settings=None):
        self.home = home
        self.is_local = settings is None
        kept = {name: os.environ[name] for name in ("PATH", "HOME")}
        self.env = {**kept, "HADOOP_HOME": str(home), "LC_ALL": "POSIX", "USER": "root"}
        if settings:
            self.env["HADOOP_CONF_DIR"] = str(settings)

    def __call__(self, *arguments):
        command = [self.home / "bin/hadoop", *map(str, arguments)]
        result = subprocess.run(command, env=self.env, capture_output=True, timeout=600)
        assert result.returncode == 0, result.stderr.decode(errors="replace")
        return result

    def streaming(self, *arguments):
        (jar,) = self.home.glob("share/hadoop/tools/lib/hadoop-streaming-*.jar")
        return self("jar", jar, *arguments)

    def upload(self, path):
        """Puts a relative path where the same relative path finds it."""
        if not self.is_local:
            self("fs", "-mkdir", "-p", ".")
            self("fs", "-put", "-f", path, ".")

    def download(self, path):
        if not self.is_local:
            self("fs", "-get", path, ".")
        return {file.name: file.read_bytes() for file in Path(path).glob("[!.]*")}


@pytest.fixture(scope="session")
def local():
    if "QIECI_HADOOP_HOME" not in os.environ:
        pytest.skip("Hadoop is missing; run ./dev test-cluster")
    return Hadoop(Path(os.environ["QIECI_HADOOP_HOME"]))


@pytest.fixture(scope="session")
def yarn(local, tmp_path_factory):
    settings = tmp_path_factory.mktemp("settings")
    shutil.copy(HERE / "etc/hadoop/log4j.properties", settings)
    work = tmp_path_factory.mktemp("cluster")
    jars = f"{local.home}/share/hadoop/tools/lib/*"
    subprocess.run(["javac", "-cp", jars, "-d", work, HERE / "MiniCluster.java"], check=True)
    java_home = Path(shutil.which("java")).resolve().parents[1]
    env = {**local.env, "HADOOP_CLASSPATH": str(work), "JAVA_HOME": str(java_home)}
    command = [local.home / "bin/hadoop", "MiniCluster", settings]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with (
        (work / "log").open("wb") as log,
        subprocess.Popen(command, env=env, cwd=work, stderr=log, **pipes) as cluster,
    ):
        assert b"ready\n" in iter(cluster.stdout.readline, b""), (work / "log").read_text()[-3000:]
        yield Hadoop(local.home, settings)


@pytest.fixture(params=["local", "yarn"])
def hadoop(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def logs(qieci, write):
    """A nested directory of logs, as different tools write them."""
    chance = random.Random(1)
    said = [line.split("\t")[1] for line in (qieci.samples / "log.tsv").read_text().splitlines()]
    said += ["😀\ufeff", "Ｔhe 3.5%"]

    def log(count, end):
        return "".join(
            f"盒{chance.randrange(500)}\t{''.join(chance.sample(said, 2))}{end}"
            for _ in range(count)
        )

    write("logs/01/a.tsv", log(20000, "\n"))
    write("logs/01/b.tsv", "\ufeff" + log(500, "\r\n") + "no tab\r\n\r\n")
    write("logs/02/c.tsv", log(500, "\r").rstrip())
    write("logs/02/_partial", "盒1\t翡翠台\n")
    subprocess.run(["gzip", write("logs/02/d.tsv", log(500, "\n"))], check=True)
    return "logs"
