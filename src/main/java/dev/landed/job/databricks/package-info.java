/** Attempts as runs of a Databricks job. */
@NullMarked
package dev.landed.job.databricks;

import org.jspecify.annotations.NullMarked;
