# A login that needs a class from plugins/.
config:
  kafka:
    security.protocol: SASL_PLAINTEXT
    sasl.mechanism: PLAIN
    sasl.jaas.config: org.apache.kafka.common.security.plain.PlainLoginModule required;
    sasl.client.callback.handler.class: example.LoginHandler
