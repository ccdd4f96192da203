/** What a job is, and what Landed asks of the orchestrator that runs it. */
@NullMarked
package dev.landed.job;

import org.jspecify.annotations.NullMarked;
