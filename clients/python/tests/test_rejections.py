"""Samples that can't be augmented."""

import pytest
from pictures import crops, ids, noise, write_classes, write_tar
from torch.utils.data import DistributedSampler

from augstream import ImageFolder, RejectedError, ServiceError, Shards


def with_one_cut_short(count, bad):
    files = [noise(n) for n in range(count)]
    files[bad] = files[bad][: len(files[bad]) // 2]
    return [{"id": f"{n}.jpg", "image": file} for n, file in enumerate(files)]


def test_it_raises_by_name_at_its_own_batch(loader):
    epoch = iter(loader(with_one_cut_short(10, 4), 2))
    assert ids([next(epoch), next(epoch)]) == ["0.jpg", "1.jpg", "2.jpg", "3.jpg"]
    with pytest.raises(RejectedError, match=r"^4\.jpg: ") as raised:
        next(epoch)
    assert raised.value.fault == "cut_short"


@pytest.mark.parametrize("batch_size", [1, 4])
def test_skipping_leaves_out_only_that_sample(loader, caplog, batch_size):
    batches = loader(with_one_cut_short(10, 4), batch_size, on_error="skip")
    assert ids(batches) == [f"{n}.jpg" for n in range(10) if n != 4]
    assert (batches.stats.images, batches.stats.rejected) == (9, 1)
    assert "skipped 4.jpg" in caplog.text


# The last is alone in its batch.
@pytest.mark.parametrize("bad", [37, 100])
def test_101_samples_on_2_ranks_take_equal_steps(loader, bad):
    samples = with_one_cut_short(101, bad)

    def rank(number):
        sampler = DistributedSampler(samples, 2, number, shuffle=False)
        return list(loader(samples, 10, sampler=sampler, on_error="skip"))

    ranks = [rank(0), rank(1)]
    assert [len(batches) for batches in ranks] == [6, 6]
    real = [n for b in ranks[0] + ranks[1] for n in b["index"][~b["filler"]].tolist()]
    assert sorted(real) == [n for n in range(101) if n != bad]
    assert crops(rank(0)) == crops(ranks[0])


def test_a_file_that_is_gone_or_empty_or_too_large(service, tmp_path):
    dataset = ImageFolder(write_classes(tmp_path, 4))
    (tmp_path / "a/0.jpg").unlink()
    (tmp_path / "a/3.jpg").write_bytes(b"")
    (tmp_path / "b/1.jpg").write_bytes(noise(0, 1200, 1200, "BMP"))
    assert ids(service(dataset, 4, on_error="skip")) == ["c/2.jpg"]
    with pytest.raises(RejectedError, match=r"a/0\.jpg: can't read the file"):
        list(service(dataset, 4))
    with pytest.raises(RejectedError, match=r"b/1\.jpg: .*max\.message\.bytes"):
        list(service(dataset, sampler=[2]))


def test_a_sample_between_the_jobs_limit_and_the_topics_is_skipped_too(service):
    samples = [noise(0), noise(1, 900, 900, "BMP"), noise(2)]
    assert ids(service(samples, 3, on_error="skip")) == ["0", "2"]


def test_a_shards_bad_sample_is_named(loader, tmp_path):
    members = [("a.jpg", noise(0)), ("a.json", b"{oops"), ("b.cls", b"1"), ("c.jpg", noise(1))]
    dataset = Shards(write_tar(tmp_path / "s.tar", members))
    assert ids(loader(dataset, 3, on_error="skip")) == ["s.tar/c"]
    for index, name in enumerate("ab"):
        with pytest.raises(RejectedError, match=f"^s.tar/{name}: "):
            list(loader(dataset, sampler=[index]))


def test_a_datasets_own_error_comes_at_its_batch(loader, dataset):
    epoch = iter(loader(dataset, 1, sampler=[0, 1, 2, 3, 99], on_error="skip"))
    assert [next(epoch)["index"].item() for _ in range(4)] == [0, 1, 2, 3]
    with pytest.raises(IndexError):
        next(epoch)


def test_an_unknown_pipeline_is_never_skipped(service, dataset):
    with pytest.raises(ServiceError, match="nonesuch"):
        list(service(dataset, 4, pipeline="nonesuch", on_error="skip"))


def test_skipping_ends_where_nothing_is_usable(loader):
    with pytest.raises(ServiceError, match="1000 samples in a row were rejected"):
        list(loader(1100 * [b"no picture"], 100, on_error="skip"))
