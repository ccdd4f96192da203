/** The two engines, transactions, the term's fence and migrations. Each feature has its own SQL. */
@NullMarked
package dev.landed.store;

import org.jspecify.annotations.NullMarked;
