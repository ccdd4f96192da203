from pathlib import Path

import pytest

from landed._properties import for_librdkafka, read_properties
from landed._subscription import Subscription

FOR_JAVA = r"""
! As a vendor's console hands it out
bootstrap.servers=127.0.0.1:9
security.protocol: SASL_SSL
sasl.mechanism=PLAIN
sasl.jaas.config=org.apache.kafka.common.security.plain.PlainLoginModule required \
    username='KEY' \
    password="a'b\"c=;";
ssl.key.password=ends\
ssl.truststore.type=PEM
ssl.truststore.location=authority
ssl.endpoint.identification.algorithm=
value.deserializer=org.apache.kafka.common.serialization.StringDeserializer
basic.auth.user.info=a:b
"""


def test_a_file_for_the_java_client_gives_the_same_login():
    Path("client.properties").write_text(FOR_JAVA)
    assert for_librdkafka(read_properties(Path("client.properties"))) == {
        "bootstrap.servers": "127.0.0.1:9",
        "security.protocol": "SASL_SSL",
        "sasl.mechanism": "PLAIN",
        "sasl.username": "KEY",
        "sasl.password": "a'b\"c=;",
        "ssl.key.password": "ends\\",
        "ssl.ca.location": "authority",
        "ssl.endpoint.identification.algorithm": "none",
    }


@pytest.mark.parametrize(
    ("properties", "advice"),
    [
        ({"sasl.jaas.config": 'OAuthBearerLoginModule required clientSecret="hunter2";'}, "librdkafka's own"),
        ({"ssl.truststore.location": "trust.jks", "ssl.truststore.password": "hunter2"}, "keytool -list -rfc"),
    ],
)
def test_what_only_java_can_use_is_explained(properties, advice):
    with pytest.raises(ValueError, match=advice) as raised:
        for_librdkafka(properties)
    assert "hunter2" not in str(raised.value)


def test_the_servers_may_be_a_list_and_arguments_win_over_properties(topic):
    subscription = Subscription(
        bootstrap_servers=[topic.servers, topic.servers],
        topic=topic.name,
        group="mine",
        triggers="*",
        source=None,
        catch_up="all",
        kafka={"bootstrap.servers": "", "group.id": "theirs"},
    )
    consumer = subscription.connect()
    assert (subscription.group, topic.name in consumer.list_topics(topic.name, timeout=30).topics) == ("mine", True)
    consumer.close()
