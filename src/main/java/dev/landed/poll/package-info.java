/** Reads of scopes and of refresh history, and what they last showed. */
@NullMarked
package dev.landed.poll;

import org.jspecify.annotations.NullMarked;
