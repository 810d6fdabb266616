"""Listing folders and shards."""

import io
import pickle
import random
import shutil
import tarfile
import time

import pytest
from launch import Server
from pictures import noise, write_files, write_tar

from augstream import ImageFolder, RejectedError, Shards, tar


def test_a_flat_folder_has_no_labels(tmp_path):
    dataset = ImageFolder(write_files(tmp_path, {"b.jpg": b"2", "a.jpg": b"1", "x/notes.txt": b""}))
    assert dataset.classes == []
    assert list(dataset) == [
        {"id": "a.jpg", "image": b"1", "label": None},
        {"id": "b.jpg", "image": b"2", "label": None},
    ]


@pytest.mark.parametrize("kind", [ImageFolder, Shards])
def test_nothing_to_read_is_an_error(tmp_path, kind):
    for path in tmp_path, tmp_path / "absent":
        with pytest.raises(FileNotFoundError, match=path.name):
            kind(path)


def test_shards_hold_the_folders_samples_with_seek_indexes(dataset, shards):
    packed = pickle.loads(pickle.dumps(Shards(shards)))
    assert packed.classes == dataset.classes
    found = [{key: sample[key] for key in ("id", "image", "label")} for sample in packed]
    assert sorted(found, key=lambda sample: sample["id"]) == list(dataset)
    assert packed.ids == [sample["id"] for sample in found]
    assert packed[-1]["seek"] == packed[40]["seek"]


@pytest.mark.parametrize(
    ("pattern", "count"),
    [
        ("shard-000002.tar", 9),
        ("shard-*.tar", 41),
        ("shard-*{1,2}.tar", 25),
        ("shard-{000000..000001}.tar", 32),
    ],
)
def test_patterns(shards, pattern, count):
    assert len(Shards(shards / pattern)) == count


def test_shards_joined_end_to_end(shards, tmp_path):
    joined = b"".join(path.read_bytes() for path in sorted(shards.glob("*.tar")))
    (tmp_path / "all.tar").write_bytes(joined)
    assert [s["id"] for s in Shards(tmp_path)] == [s["id"] for s in Shards(shards)]


@pytest.mark.parametrize("ours", [True, False])
def test_a_broken_shard_never_loses_samples_silently(shards, tmp_path, ours):
    path = tmp_path / "s.tar"
    if ours:
        shutil.copy(shards / "shard-000000.tar", path)
    else:
        write_tar(path, [(f"{n}.jpg", noise(n)) for n in range(5)])
    whole = path.read_bytes()
    with tarfile.open(path) as archive:
        third = archive.getmembers()[2].offset
    for broken in (
        whole[:third],
        whole[: third + 700],
        whole[:third] + b"?" * 512 + whole[third + 512 :],
    ):
        path.write_bytes(broken)
        with pytest.raises(ValueError, match=r"s\.tar is (cut short|damaged)"):
            Shards(path)


def test_a_class_folder_of_other_files_keeps_its_number(tmp_path, caplog):
    files = {"cat/1.jpg": b"", "cow/1.mp4": b"", "dog/1.jpg": b""}
    assert ImageFolder(write_files(tmp_path, files)).targets == [0, 2]
    assert "cow/ is 1" in caplog.text
    assert "1 files other than images, as cow/1.mp4" in caplog.text


def test_splits_are_never_mixed(tmp_path):
    folder = write_files(tmp_path / "in", {"train/cat/1.jpg": b"", "val/cat/1.jpg": b""})
    with pytest.raises(ValueError, match="train/cat/ and val/cat/"):
        ImageFolder(folder)
    assert ImageFolder(folder, subfolders="classes").targets == [0, 1]
    assert ImageFolder(folder, subfolders="merge").targets == [None, None]

    for split in "train", "validation":
        write_tar(tmp_path / f"birds-{split}-0.tar", [("0.jpg", b"")])
    with pytest.raises(ValueError, match="different splits"):
        Shards(tmp_path)
    assert len(Shards(tmp_path, subfolders="merge")) == 2


def test_a_pack_is_whole_or_refused(shards, tmp_path):
    copy = shutil.copytree(shards, tmp_path / "copy")
    (copy / "shard-000002.tar").unlink()
    with pytest.raises(FileNotFoundError, match=r"shard-000002\.tar is missing"):
        Shards(copy)
    assert len(Shards(copy / "*.tar")) == 32

    shutil.copy(shards / "shard-000002.tar", copy / "shard-000001.tar")
    with pytest.raises(ValueError, match=r"shard-000001\.tar is cut short or was changed"):
        Shards(copy / "*.tar")


def test_a_killed_pack_is_refused(folder, tmp_path):
    picture = next(folder.rglob("*.jpg")).read_bytes()
    source = write_files(tmp_path / "in", {f"{n}.jpg": picture for n in range(3000)})
    out = tmp_path / "out"
    with Server(tmp_path / "log", "pack", source, out, "--shard-size", 1, "--threads", 1) as pack:
        while not (out / "shard-000001.tar").exists():
            assert pack.process.poll() is None
            time.sleep(0.001)
        pack.kill()
    for path in out, out / "*.tar", out / "shard-000000.tar":
        with pytest.raises(ValueError, match="unfinished"):
            Shards(path)


def test_a_manifest_spares_reading_the_shards(shards, tmp_path):
    copy = shutil.copytree(shards, tmp_path / "copy")
    first = copy / "shard-000000.tar"
    first.write_bytes(bytes(first.stat().st_size))
    dataset = Shards(copy)
    assert (len(dataset), dataset.class_ids) == (41, [0, 1, 2])
    assert dict(dataset[40]) == dict(Shards(shards)[40])
    with pytest.raises(RejectedError, match="damaged"):
        dataset[0]


def test_a_compressed_shard_is_refused(tmp_path):
    with tarfile.open(tmp_path / "s.tar.gz", "w:gz"), pytest.raises(ValueError, match="gunzip"):
        Shards(tmp_path)


def test_tarfile_reads_the_members_that_we_write():
    draws = random.Random(0)
    files = {f"s{n}.jpg": draws.randbytes(draws.choice([0, 1, 511, 512, 513])) for n in range(50)}
    pieces = [piece for name, content in files.items() for piece in tar.member(name, content)]
    with tarfile.open(fileobj=io.BytesIO(b"".join([*pieces, tar.END]))) as archive:
        assert {info.name: archive.extractfile(info).read() for info in archive} == files
