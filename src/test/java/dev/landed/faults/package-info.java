/** Breaks real processes at random while tables refresh, then audits what was stored and what arrived. */
@NullMarked
package dev.landed.faults;

import org.jspecify.annotations.NullMarked;
