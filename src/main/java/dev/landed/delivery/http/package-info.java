/** Webhooks and other HTTP endpoints, Slack and PagerDuty. */
@NullMarked
package dev.landed.delivery.http;

import org.jspecify.annotations.NullMarked;
