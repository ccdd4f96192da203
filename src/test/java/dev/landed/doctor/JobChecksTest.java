package dev.landed.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.testing.Receiver;
import dev.landed.testing.Reply;
import org.junit.jupiter.api.Test;

/** What each launcher looks at is tested beside it. */
class JobChecksTest extends DoctorFixture {

    @Test
    void anOrchestratorThatRefusesTheLoginFailsItsJobAndIsSentNothingButQuestions() {
        snowflake.create("shop.gold.orders").refresh();
        try (Receiver airflow = Receiver.start().answer(Reply.status(401))) {
            more = """
                    jobs:
                      retrain: {triggers: [orders], airflow: {url: '%s', dag: churn, token: s3cr3t}}
                      score: {triggers: [orders], worker: {}}
                    """.formatted(airflow.url());

            assertThat(onlyComplaint("job", Check.Status.FAILED).message())
                    .isEqualTo("retrain (airflow " + airflow.url() + " churn): Airflow refused the login (HTTP 401).");
            assertThat(airflow.requests()).extracting(Receiver.Request::method).containsOnly("GET");
        }
    }
}
