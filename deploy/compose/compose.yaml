# Landed with PostgreSQL and a one-node Kafka, for one machine. docs/deploying.md has the steps.
name: landed

services:
  landed:
    build:
      context: ../..
      dockerfile: deploy/Dockerfile
    environment:
      SNOWFLAKE_ACCOUNT: ${SNOWFLAKE_ACCOUNT:?set it in .env, as in myorg-myaccount}
      SNOWFLAKE_USER: ${SNOWFLAKE_USER:-LANDED}
      SNOWFLAKE_ROLE: ${SNOWFLAKE_ROLE:-LANDED}
      # Text and not a mounted file, which would keep its owner and be closed to the container's user.
      SNOWFLAKE_PRIVATE_KEY: ${SNOWFLAKE_PRIVATE_KEY:?set it in .env to the PEM text, in double quotes}
      SNOWFLAKE_PRIVATE_KEY_PASSPHRASE: ${SNOWFLAKE_PRIVATE_KEY_PASSPHRASE:-}
      STORE_PASSWORD: &store-password ${STORE_PASSWORD:?set it in .env to the output of openssl rand -hex 24}
      LANDED_TOKEN: ${LANDED_TOKEN:?set it in .env to the output of openssl rand -hex 24}
    volumes:
      # The folder, since a mounted file does not follow an editor that saves by renaming.
      - ./config:/etc/landed:ro
    ports:
      - 127.0.0.1:8080:8080
    read_only: true
    tmpfs:
      # Kafka's compression codecs and SQLite load native libraries from here.
      - /tmp:exec
    cap_drop: [ALL]
    security_opt: [no-new-privileges:true]
    restart: unless-stopped
    depends_on:
      postgres: {condition: service_healthy}
      topic: {condition: service_completed_successfully}

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: landed
      POSTGRES_PASSWORD: *store-password
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=landed]
      interval: 5s
      retries: 24
    restart: unless-stopped

  kafka:
    image: &kafka-image apache/kafka:4.1.2
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_INTER_BROKER_LISTENER_NAME: INSIDE
      KAFKA_LISTENERS: INSIDE://:19092,HOST://:9092,CONTROLLER://localhost:9093
      KAFKA_ADVERTISED_LISTENERS: INSIDE://kafka:19092,HOST://127.0.0.1:9092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: INSIDE:PLAINTEXT,HOST:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: 1
      KAFKA_LOG_DIRS: /var/lib/kafka/data
    volumes:
      - kafka:/var/lib/kafka/data
    ports:
      - 127.0.0.1:9092:9092
    restart: unless-stopped

  # Landed never creates a topic. The tool waits for the broker by itself.
  topic:
    image: *kafka-image
    entrypoint: /opt/kafka/bin/kafka-topics.sh
    command: --bootstrap-server kafka:19092 --create --if-not-exists --topic refresh-landed --partitions 3
    depends_on: [kafka]

volumes:
  postgres:
  kafka:
