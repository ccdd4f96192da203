/** Opens and closes alerts, and groups them by root cause for the subscribers that people read. */
@NullMarked
package dev.landed.watch.alert;

import org.jspecify.annotations.NullMarked;
