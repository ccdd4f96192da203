/** Starts, follows and cancels attempts in Airflow, Prefect, Databricks and Kubernetes, through their HTTP APIs. */
@NullMarked
package dev.landed.launcher;

import org.jspecify.annotations.NullMarked;
