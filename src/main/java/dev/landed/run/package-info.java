/** The life of jobs' runs, and the loop that starts and follows them. */
@NullMarked
package dev.landed.run;

import org.jspecify.annotations.NullMarked;
