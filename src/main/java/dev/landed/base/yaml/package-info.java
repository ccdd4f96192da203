/** Reads YAML settings, and reports each problem with its file, line and key. */
@NullMarked
package dev.landed.base.yaml;

import org.jspecify.annotations.NullMarked;
