import os
import shlex
import sys

import pytest


@pytest.fixture(scope="session")
def spark():
    pyspark = pytest.importorskip("pyspark", reason="PySpark is missing; run ./dev test-cluster")
    os.environ.update(SPARK_LOCAL_IP="127.0.0.1", PYSPARK_PYTHON=sys.executable)
    settings = pyspark.SparkConf().set("spark.ui.enabled", "false")
    with pyspark.SparkContext("local[2]", "qieci", conf=settings) as context:
        yield context


def test_the_station_job_through_pipe(qieci, spark, logs):
    from pyspark import SparkFiles

    for file in (qieci.path, qieci.samples / "job.toml", qieci.samples / "station.txt"):
        spark.addFile(str(file))
    program, job = SparkFiles.get("qieci"), SparkFiles.get("job.toml")
    log = os.path.abspath(f"{logs}/01/a.tsv")
    counts = (
        spark.textFile(log, 4)
        .pipe(shlex.join([program, "map", "--job", job, "--memory", "256M"]), checkCode=True)
        .map(lambda line: line.rsplit("\t", 1))
        .mapValues(int)
        .reduceByKey(lambda a, b: a + b)
    )
    lines = "".join(f"{key}\t{count}\n" for key, count in sorted(counts.collect()))
    assert lines == qieci("run", log, "--job", qieci.samples / "job.toml")


def test_a_failing_mapper_fails_the_job(qieci, spark):
    mapped = spark.parallelize(["no tab"]).pipe(f"{qieci.path} map --text-field 2", checkCode=True)
    with pytest.raises(Exception, match="exited with error code 1"):
        mapped.collect()


def test_a_segmenter_travels_inside_a_function(qieci, spark, write):
    from qieci import Segmenter

    segmenter = Segmenter(write("words.txt", "星澜卫视\tstation"))
    os.remove("words.txt")
    counts = (
        spark.parallelize(["看星澜卫视", "天气", "星澜卫视呢"], 3)
        .mapPartitions(lambda texts: segmenter.count(texts, nature="station").items())
        .reduceByKey(lambda a, b: a + b)
    )
    assert counts.collect() == [("星澜卫视", 2)]
    assert spark.parallelize(["看星澜卫视"]).map(segmenter.cut).collect() == [["看", "星澜卫视"]]
