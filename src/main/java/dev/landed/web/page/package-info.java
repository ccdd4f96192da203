/** The status page: what the explain package knows, drawn on the server as HTML and SVG. */
@NullMarked
package dev.landed.web.page;

import org.jspecify.annotations.NullMarked;
