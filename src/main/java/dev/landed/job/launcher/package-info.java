/** The REST calls and logins that the launchers share. Each launcher needs a few calls, so none has its maker's client. */
@NullMarked
package dev.landed.job.launcher;

import org.jspecify.annotations.NullMarked;
