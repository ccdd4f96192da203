/** What any part may use, with none of a feature's words. */
@NullMarked
package dev.landed.base;

import org.jspecify.annotations.NullMarked;
