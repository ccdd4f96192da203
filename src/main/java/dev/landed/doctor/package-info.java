/** Tries a configuration against the real Snowflake, store and subscribers, and changes none of them. */
@NullMarked
package dev.landed.doctor;

import org.jspecify.annotations.NullMarked;
