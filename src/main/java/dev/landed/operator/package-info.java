/** Status, why, wait, pause, redeliver and rerun, from the store alone, so that any replica can answer. */
@NullMarked
package dev.landed.operator;

import org.jspecify.annotations.NullMarked;
