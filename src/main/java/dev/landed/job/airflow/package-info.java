/** Attempts as runs of an Airflow DAG. */
@NullMarked
package dev.landed.job.airflow;

import org.jspecify.annotations.NullMarked;
