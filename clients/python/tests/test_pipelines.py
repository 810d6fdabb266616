"""Choosing one of a job's pipelines, and noticing that it has changed."""

from itertools import islice

import pytest
from conftest import PIPELINES
from launch import JOB_READY, Server
from pictures import crops, ids

from augstream import ServiceError


@pytest.mark.parametrize("shuffle", [None, False])
def test_a_loader_that_may_be_for_validation_must_name_one(service, dataset, shuffle):
    with pytest.raises(ServiceError, match=r"has the pipelines crop, .*val.*: choose one"):
        list(service(dataset, 8, shuffle, pipeline=None))


@pytest.mark.parametrize("order", [{"shuffle": True}, {"sampler": [1]}, {"batch_sampler": [[1]]}])
def test_other_loaders_take_the_first(service, dataset, order):
    assert crops(service(dataset, pipeline=None, **order)) == crops(service(dataset, **order))


def test_a_state_is_held_to_its_pipeline_unless_the_loader_names_another(service, dataset):
    before = service(dataset, 8, True, pipeline="hwc")
    next(iter(before))
    unnamed, named = (service(dataset, 8, True, pipeline=name) for name in (None, "crop"))
    for after in unnamed, named:
        after.load_state_dict(before.state_dict())
    with pytest.raises(ServiceError, match="the pipeline changed"):
        list(unnamed)
    assert len(ids(named)) == 33


def test_a_job_that_comes_back_with_an_edited_pipeline(
    service, dataset, bootstrap, tmp_path, caplog
):
    def job(size):
        text = (PIPELINES / "crop.yaml").read_text().replace("24", str(size))
        (tmp_path / "crop.yaml").write_text(text)
        topics = ["--from", "edited", "--bootstrap", bootstrap]
        return Server(tmp_path / f"log-{size}", "run", tmp_path / "crop.yaml", *topics)

    def make():
        return service(dataset, 2, topic="edited", pipeline=None, prefetch=2)

    def sizes(batches):
        return {batch["image"].shape[-1] for batch in batches}

    within, between, resumed = make(), make(), make()
    with job(16) as first:
        first.wait_for(JOB_READY)
        epoch = iter(within)
        early = list(islice(epoch, 2))
        assert sizes(between) == {16}
        resumed.load_state_dict(between.state_dict())
    with job(32):
        with pytest.raises(ServiceError, match="the pipeline changed"):
            early.extend(epoch)
        assert sizes(early) == {16}
        within.accept_pipeline_change()
        late = list(within)
        assert (sizes(late), ids(early + late)) == ({32}, dataset.ids)
        for batches in between, resumed:
            with pytest.raises(ServiceError, match="the pipeline changed"):
                next(iter(batches))
            batches.accept_pipeline_change()
        assert crops(between) == crops(resumed)
        assert sizes(make()) == {32}
    assert "the pipeline 'crop' changed" in caplog.text
