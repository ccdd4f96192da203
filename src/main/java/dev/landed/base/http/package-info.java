/** Calls to HTTP services that users name: guarded, bounded in time and size, and on a few shared threads. */
@NullMarked
package dev.landed.base.http;

import org.jspecify.annotations.NullMarked;
