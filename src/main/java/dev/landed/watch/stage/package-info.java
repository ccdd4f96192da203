/** What the stages of the watcher have in common. */
@NullMarked
package dev.landed.watch.stage;

import org.jspecify.annotations.NullMarked;
