/** What an operator can do to triggers and events. */
@NullMarked
package dev.landed.operator;

import org.jspecify.annotations.NullMarked;
