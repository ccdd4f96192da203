/** Attempts as runs of a Prefect deployment. */
@NullMarked
package dev.landed.job.prefect;

import org.jspecify.annotations.NullMarked;
