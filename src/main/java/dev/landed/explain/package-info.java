/** Status and why, put together from the features. It needs only the store, so any replica can answer. */
@NullMarked
package dev.landed.explain;

import org.jspecify.annotations.NullMarked;
