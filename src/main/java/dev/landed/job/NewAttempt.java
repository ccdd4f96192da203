package dev.landed.job;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.landed.event.Event;
import dev.landed.event.template.TemplateValues;

/**
 * An attempt that is to be started.
 *
 * @param repeat whether an earlier request may have started it already
 * @param parameters the job's, filled in
 * @param values for the orchestrator's own templates
 */
public record NewAttempt(
        String job,
        String key,
        int number,
        boolean repeat,
        Event event,
        ObjectNode parameters,
        TemplateValues values) {}
