/** Makes triggers from a dbt project's manifest. */
@NullMarked
package dev.landed.dbt;

import org.jspecify.annotations.NullMarked;
