/** Names, versions, the cursor, the rule and the run key: values in, a decision out. */
@NullMarked
package dev.landed.trigger;

import org.jspecify.annotations.NullMarked;
