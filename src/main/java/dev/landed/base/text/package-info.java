/** Words, counts, spelling hints and wildcards, for any package that reads or writes text. */
@NullMarked
package dev.landed.base.text;

import org.jspecify.annotations.NullMarked;
