/** The command line, one class per command. */
@NullMarked
package dev.landed.cli;

import org.jspecify.annotations.NullMarked;
