package dev.landed.web.page;

import java.time.Instant;

/**
 * What every page has around its content.
 *
 * @param operator whether to offer actions. The API decides for itself whether to allow them
 */
record Frame(String title, Instant at, Filter filter, boolean operator) {}
