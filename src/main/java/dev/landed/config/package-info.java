/** The configuration: YAML in, validated records out. */
@NullMarked
package dev.landed.config;

import org.jspecify.annotations.NullMarked;
