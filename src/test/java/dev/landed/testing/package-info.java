/** Real servers and processes for tests, all on loopback. */
@NullMarked
package dev.landed.testing;

import org.jspecify.annotations.NullMarked;
