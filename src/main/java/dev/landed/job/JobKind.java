package dev.landed.job;

/** Who does a job's work. */
public sealed interface JobKind permits JobKind.Worker, JobKind.External, Orchestrator {
    Worker WORKER = new Worker();
    External EXTERNAL = new External();

    /**
     * Where attempts live, such as {@code airflow https://airflow.internal churn_retrain}. It is stored with each attempt
     * and shown to operators, so it has no secret. An edit that keeps it, as a new password does, keeps the attempts.
     */
    String address();

    /** Workers claim attempts over HTTP. */
    record Worker() implements JobKind {
        @Override
        public String address() {
            return "worker";
        }
    }

    /** Something else starts the work, and reports on it. */
    record External() implements JobKind {
        @Override
        public String address() {
            return "external";
        }
    }
}
