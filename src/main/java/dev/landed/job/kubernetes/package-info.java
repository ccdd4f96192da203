/** Attempts as Kubernetes Jobs. */
@NullMarked
package dev.landed.job.kubernetes;

import org.jspecify.annotations.NullMarked;
