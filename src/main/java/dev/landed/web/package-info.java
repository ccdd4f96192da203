/** The HTTP API, and the check of who may call it. */
@NullMarked
package dev.landed.web;

import org.jspecify.annotations.NullMarked;
