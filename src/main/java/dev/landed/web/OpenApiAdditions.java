package dev.landed.web;

import io.quarkus.smallrye.openapi.OpenApiFilter;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.eclipse.microprofile.openapi.OASFactory;
import org.eclipse.microprofile.openapi.OASFilter;
import org.eclipse.microprofile.openapi.models.OpenAPI;
import org.eclipse.microprofile.openapi.models.Operation;
import org.eclipse.microprofile.openapi.models.media.Schema;
import org.eclipse.microprofile.openapi.models.media.Schema.SchemaType;
import org.eclipse.microprofile.openapi.models.security.SecurityScheme;

/** Adds to the OpenAPI document what scanning the routes cannot see: {@link Json}'s words, the errors and the token. */
@OpenApiFilter(OpenApiFilter.RunStage.BUILD)
public final class OpenApiAdditions implements OASFilter {
    private static final String PROBLEM = "ProblemDetail";
    private static final String TOKEN = "token";

    /**
     * The scanner names a nested type without its owner. Types that then collide would be numbered in the order of the
     * scan, so all but one of them must have a name of their own, from {@code @Schema}.
     */
    private static final Map<String, String> RENAMED = Map.ofEntries(
            Map.entry("Count", "ConditionCount"),
            Map.entry("Ending", "JobOutcome"),
            Map.entry("Entry", "TimelineEntry"),
            Map.entry("FireBody", "FireRequest"),
            Map.entry("Gap", "EventGap"),
            Map.entry("JsonNode", "CloudEvent"),
            Map.entry("Kind", "TargetKind"),
            Map.entry("Progress", "FireProgress"),
            Map.entry("Row", "SubjectRow"),
            Map.entry("Status", "DeliveryStatus"),
            Map.entry("Verdict", "CheckOutcome"));

    @Override
    public Schema filterSchema(Schema schema) {
        if (schema.getRef() != null) {
            String name = schema.getRef().substring(schema.getRef().lastIndexOf('/') + 1);
            schema.setRef(RENAMED.getOrDefault(name, name));
        }
        if (schema.getEnumeration() != null) {
            schema.setEnumeration(schema.getEnumeration().stream()
                    .<Object>map(constant ->
                            constant.toString().toLowerCase(Locale.ROOT).replace('_', '-'))
                    .toList());
        }
        return schema;
    }

    @Override
    public Operation filterOperation(Operation operation) {
        if (operation.getResponses() != null) {
            operation.getResponses().removeAPIResponse("400");
            operation
                    .getResponses()
                    .addAPIResponse(
                            "default",
                            OASFactory.createAPIResponse()
                                    .description("An error, as in RFC 9457")
                                    .content(OASFactory.createContent()
                                            .addMediaType(
                                                    ProblemDetail.MEDIA_TYPE,
                                                    OASFactory.createMediaType()
                                                            .schema(OASFactory.createSchema()
                                                                    .ref(PROBLEM)))));
        }
        return operation;
    }

    @Override
    public void filterOpenAPI(OpenAPI document) {
        Schema problem = of(SchemaType.OBJECT)
                .addProperty("type", of(SchemaType.STRING))
                .addProperty("title", of(SchemaType.STRING))
                .addProperty("status", of(SchemaType.INTEGER))
                .addProperty("detail", of(SchemaType.STRING));
        document.getComponents()
                .addSchema(PROBLEM, problem)
                .addSchema("JsonNode", of(SchemaType.OBJECT).description("A CloudEvent, as subscribers receive it"))
                .addSecurityScheme(
                        TOKEN,
                        OASFactory.createSecurityScheme()
                                .type(SecurityScheme.Type.HTTP)
                                .scheme("bearer"));
        document.getComponents().removeSchema("JsonNodeType");
        Map<String, Schema> schemas = new TreeMap<>();
        document.getComponents()
                .getSchemas()
                .forEach((name, schema) -> schemas.put(RENAMED.getOrDefault(name, name), schema));
        document.getComponents().setSchemas(schemas);
        document.addSecurityRequirement(OASFactory.createSecurityRequirement().addScheme(TOKEN));
    }

    private static Schema of(SchemaType type) {
        return OASFactory.createSchema().addType(type);
    }
}
