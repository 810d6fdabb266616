"""The local engine dies, or its trainer does."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import eventually
from launch import LAUNCHER
from pictures import crops, ids, noise

from augstream import Loader, RejectedError, ServiceError
from augstream.local import engine, process

STEPS = [{"random_resized_crop": {"size": 160}}]

FATAL_STEP = """
import io.augstream.step.*;

public final class Fatal extends StepDeclaration {
  public Fatal() {
    super("fatal", "Ends the process at a picture that is 13 pixels wide.");
  }

  protected Step configure(Arguments given) {
    return (draw, canvas) -> {
      if (canvas.size().width() == 13) {
        Runtime.getRuntime().halt(77);
      }
      return java.util.List.of();
    };
  }
}
"""

TRAINER = f"""
import os, sys, time
import augstream
from augstream.local.engine import engine

dataset = augstream.ImageFolder(sys.argv[1])
loader = augstream.Loader(dataset, 4, pipeline={{"steps": {STEPS}}}, numpy=True, timeout=120)
epoch = iter(loader)
batch = next(epoch)
"""


@pytest.fixture
def own_engine(monkeypatch):
    """One that starts with the test's environment."""
    monkeypatch.setattr(engine, "_engine", own := engine.Engine())
    yield
    if own._process:
        own._process._outbox.put(None)


@pytest.fixture
def fatal(own_engine, tmp_path, monkeypatch):
    """A pipeline with that step."""
    (tmp_path / "Fatal.java").write_text(FATAL_STEP)
    jars = LAUNCHER.parents[1] / "cli/target/lib/*"
    subprocess.run([LAUNCHER, "--version"], check=True)
    subprocess.run(["javac", "-proc:none", "-cp", jars, tmp_path / "Fatal.java"], check=True)
    (services := tmp_path / "META-INF/services").mkdir(parents=True)
    (services / "io.augstream.step.StepDeclaration").write_text("Fatal")
    monkeypatch.setenv("AUGSTREAM_CLASSPATH", str(tmp_path))
    return {"steps": ["fatal", *STEPS]}


def trainer(folder, script):
    command = [sys.executable, "-W", "ignore", "-c", TRAINER + script, folder]
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True, start_new_session=True)


def has_ended(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().split()[2] == "Z"
    except OSError:
        return True


@pytest.mark.parametrize("mixing", [[], [{"mix_up": {"alpha": 1}}]])
def test_the_epoch_goes_on_with_the_same_bytes(dataset, tmp_path, mixing):
    file = tmp_path / "pipeline.yaml"
    file.write_text(f"steps: {STEPS + mixing}")
    expected = crops(Loader(dataset, 3, shuffle=True, pipeline=file))
    batches = []
    for batch in Loader(dataset, 3, shuffle=True, pipeline=file):
        batches.append(batch)
        if len(batches) == 2:
            file.unlink()
            engine.engine()._process._child.kill()
    assert crops(batches) == expected


def test_a_sample_that_kills_it_twice_is_rejected_by_name(fatal):
    samples = [{"id": f"{n}.jpg", "image": noise(n, 20, 13 if n == 5 else 20)} for n in range(12)]
    batches = Loader(samples, 4, pipeline=fatal, on_error="skip")
    assert ids(batches) == [f"{n}.jpg" for n in range(12) if n != 5]
    with pytest.raises(RejectedError, match=r"^5\.jpg: the engine died twice .* status 77"):
        list(Loader(samples, 4, pipeline=fatal))


def test_it_gives_up_where_every_sample_is_fatal(fatal, monkeypatch):
    monkeypatch.setattr(engine, "_MOST_DEATHS", 3)
    with pytest.raises(ServiceError, match="died 3 times in a row"):
        list(Loader([noise(0, 20, 13)] * 8, 8, pipeline=fatal, on_error="skip"))


def test_what_is_missing_is_named(own_engine, dataset, monkeypatch, tmp_path):
    monkeypatch.setenv("JAVA_HOME", str(tmp_path))
    with pytest.raises(ServiceError, match=r"did not start.*install a JDK"):
        Loader(dataset, pipeline="cifar")
    monkeypatch.setattr(process, "__file__", str(tmp_path / "process.py"))
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(ServiceError, match=r"there is no engine.*PATH"):
        Loader(dataset, pipeline="cifar")


def test_it_ends_with_a_killed_trainer_whose_forked_child_lives_on(folder):
    script = "if child := os.fork(): print(engine()._process._child.pid, child, flush=True)\n"
    with trainer(folder, script + "time.sleep(100)") as running:
        its_engine, child = map(int, running.stdout.readline().split())
        assert not has_ended(its_engine)
        running.kill()
        eventually(lambda: has_ended(its_engine))
        assert not has_ended(child)
        os.kill(child, signal.SIGKILL)


def test_a_trainer_may_go_on_after_ctrl_c(folder):
    script = """
first = engine()._process
try:
    print(flush=True)
    time.sleep(100)
except KeyboardInterrupt:
    print(sum(len(batch["id"]) for batch in loader), engine()._process is first)
"""
    with trainer(folder, script) as running:
        running.stdout.readline()
        os.killpg(running.pid, signal.SIGINT)
        assert running.stdout.read().split() == ["41", "True"]


def test_a_forked_child_keeps_its_batch_and_has_an_engine_of_its_own(folder):
    script = """
pixels = batch["image"].tobytes()
waiting, signal = os.pipe()
if not os.fork():
    os.read(waiting, 1)
    print(batch["image"].tobytes() == pixels, sum(len(each["id"]) for each in loader), flush=True)
    os._exit(0)
del batch
kept = [list(loader) for _ in range(2)]
os.write(signal, b"!")
os.wait()
"""
    with trainer(folder, script) as running:
        assert running.stdout.read().split() == ["True", "41"]
