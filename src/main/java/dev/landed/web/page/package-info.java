/** The status page: what the operator package knows, drawn on the server as HTML and SVG. */
@NullMarked
package dev.landed.web.page;

import org.jspecify.annotations.NullMarked;
