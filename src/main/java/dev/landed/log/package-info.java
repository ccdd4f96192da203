/** The fields that say what a line of the log is about. */
@NullMarked
package dev.landed.log;

import org.jspecify.annotations.NullMarked;
