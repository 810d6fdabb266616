"""The example learns through the service, on two DDP ranks."""

import re
import subprocess
import sys

import shapes
from conftest import HERE


def test_it_learns_and_scores_each_image_once(service, bootstrap, tmp_path):
    shapes.write(tmp_path / "train", 1000, seed=0)
    shapes.write(tmp_path / "val", 201, seed=1)
    script = HERE.parent / "examples" / "train.py"
    arguments = [sys.executable, script, tmp_path, "--bootstrap", bootstrap, "--epochs", "4"]
    trained = subprocess.run(arguments, capture_output=True, text=True, timeout=400)
    assert trained.returncode == 0, trained.stderr
    right, scored = map(int, re.search(r"(\d+) of (\d+) right", trained.stdout).groups())
    assert scored == 201
    # Chance is a quarter.
    assert right > 0.4 * scored
