/** What the watcher's stages share. */
@NullMarked
package dev.landed.stage;

import org.jspecify.annotations.NullMarked;
