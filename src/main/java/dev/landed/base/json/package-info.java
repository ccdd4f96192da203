/** The JSON mapper that all packages share. */
@NullMarked
package dev.landed.base.json;

import org.jspecify.annotations.NullMarked;
