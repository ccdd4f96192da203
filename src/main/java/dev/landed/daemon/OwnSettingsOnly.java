package dev.landed.daemon;

import io.quarkus.runtime.annotations.StaticInitSafe;
import io.smallrye.config.PropertiesConfigSourceLoader;
import io.smallrye.config.SmallRyeConfigBuilder;
import io.smallrye.config.SmallRyeConfigBuilderCustomizer;
import io.smallrye.config.SysPropConfigSource;

/**
 * Limits Quarkus to our application.properties and to system properties. By default it also reads the environment,
 * {@code .env} and {@code config/}, where it would find settings that are meant for another program.
 */
@StaticInitSafe
public final class OwnSettingsOnly implements SmallRyeConfigBuilderCustomizer {
    private static final int BELOW_SYSTEM_PROPERTIES = 250;

    @Override
    public void configBuilder(SmallRyeConfigBuilder builder) {
        builder.setAddDefaultSources(false)
                .setAddSystemSources(false)
                .setAddPropertiesSources(false)
                .withSources(new SysPropConfigSource())
                .withSources(PropertiesConfigSourceLoader.inClassPath(
                        "application.properties", BELOW_SYSTEM_PROPERTIES, builder.getClassLoader()));
    }

    /** After Quarkus's own, which turn the default sources on. */
    @Override
    public int priority() {
        return Integer.MAX_VALUE;
    }
}
