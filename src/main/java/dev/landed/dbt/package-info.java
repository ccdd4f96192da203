/** A dbt project's manifest in, triggers out. */
@NullMarked
package dev.landed.dbt;

import org.jspecify.annotations.NullMarked;
