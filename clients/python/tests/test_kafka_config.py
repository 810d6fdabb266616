"""`kafka_config=`, and a broker that wants SASL/SCRAM over TLS."""

import pytest
from conftest import PIPELINES
from launch import BROKER_READY, JOB_READY, Server
from pictures import crops

from augstream import Loader, ServiceError, Stream
from augstream.properties import client_settings, read_properties


@pytest.fixture(scope="module")
def secure(tmp_path_factory):
    """The clients' file for a secure broker that has a job."""
    scratch = tmp_path_factory.mktemp("secure")
    file = scratch / "client.properties"
    with Server(scratch / "broker", "broker", "--port", 0, "--secure", file) as broker:
        broker.wait_for(BROKER_READY)
        run = ["run", PIPELINES / "crop.yaml", "--from", "images", "--to", "images.out"]
        with Server(scratch / "job", *run, "--kafka-config", file) as job:
            job.wait_for(JOB_READY)
            yield file


def test_one_file_serves_the_job_and_the_loader(service, dataset, secure):
    assert crops(Loader(dataset, 8, topic="images", kafka_config=secure)) == crops(
        service(dataset, 8)
    )
    # A loader's replies are nobody else's samples.
    assert list(Stream("images.out", kafka_config=secure, until_end=True)) == []


def test_javas_names_work_too(dataset, secure):
    settings = read_properties(secure)
    user, password = settings.pop("sasl.username"), settings.pop("sasl.password")
    settings |= {
        "sasl.jaas.config": f'a.ScramLoginModule required username="{user}" password="{password}";',
        "ssl.truststore.type": "PEM",
        "ssl.truststore.location": settings.pop("ssl.ca.location"),
        "enable.idempotence": "true",
    }
    assert len(crops(Loader(dataset, 8, topic="images", kafka_config=settings))) == 41


def test_a_wrong_password_is_named_and_not_shown(dataset, secure):
    settings = read_properties(secure) | {"sasl.password": "hunter2"}
    with pytest.raises(ServiceError, match=r"can't use Kafka .*[Aa]uthentication") as raised:
        list(Loader(dataset, topic="images", kafka_config=settings))
    assert "hunter2" not in str(raised.value)


def test_an_unknown_certificate_is_refused(dataset, secure):
    settings = read_properties(secure)
    del settings["ssl.ca.location"]
    with pytest.raises(ServiceError, match=r"can't use Kafka .*certificate"):
        list(Loader(dataset, topic="images", kafka_config=settings))


def test_an_unknown_setting_is_named(dataset, bootstrap):
    with pytest.raises(ValueError, match=r"kafka_config: .*security\.protocl"):
        list(
            Loader(dataset, topic="t", bootstrap=bootstrap, kafka_config={"security.protocl": "x"})
        )


def test_a_file_as_people_save_it(tmp_path):
    text = (
        "\ufeff# a comment that ends in \\\r\n"
        "security.protocol : SASL_SSL  \r\n"
        "\r\n"
        "  ! another\r\n"
        "client.id caf\\u00e9 \\ud83d\\ude00 é\r\n"
        "ssl.ca.location=C:\\\\certs\\\\\r\n"
        "ssl.endpoint.identification.algorithm=\r\n"
        "sasl.jaas.config=org.apache.kafka.common.security.scram.ScramLoginModule required \\\r\n"
        "    username='ann' \\\r\n"
        '    password="a=b; #c\\\\"d";'
    )
    (tmp_path / "file").write_bytes(text.encode())
    assert client_settings(tmp_path / "file") == {
        "security.protocol": "SASL_SSL",
        "client.id": "café \U0001f600 é",
        "ssl.ca.location": "C:\\certs\\",
        "ssl.endpoint.identification.algorithm": "none",
        "sasl.username": "ann",
        "sasl.password": 'a=b; #c"d',
    }


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a=1\n\na=2", "line 3: a is set twice"),
        ("ssl.truststore.location=trust.jks", "reads no JKS truststore"),
        ("sasl.jaas.config=Krb5LoginModule required useKeyTab=true;", "only a username"),
    ],
)
def test_what_it_cannot_honour_is_named(tmp_path, text, cause):
    (tmp_path / "file").write_text(text)
    with pytest.raises(ValueError, match=cause):
        client_settings(tmp_path / "file")
