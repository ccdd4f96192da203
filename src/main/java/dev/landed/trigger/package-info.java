/** The rule that decides whether a subject fires, with its cold-start gate, its cursors and its keys. */
@NullMarked
package dev.landed.trigger;

import org.jspecify.annotations.NullMarked;
