/** Puts the features' keys together into one configuration, from the main file and the teams' files. */
@NullMarked
package dev.landed.config;

import org.jspecify.annotations.NullMarked;
