/** Tells subscribers what is wrong, and when it has ended. */
@NullMarked
package dev.landed.alert;

import org.jspecify.annotations.NullMarked;
