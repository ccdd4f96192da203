/** What the rules would have made of past refreshes. */
@NullMarked
package dev.landed.replay;

import org.jspecify.annotations.NullMarked;
