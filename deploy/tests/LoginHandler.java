package example;

import java.util.List;
import java.util.Map;
import javax.security.auth.callback.Callback;
import javax.security.auth.callback.NameCallback;
import javax.security.auth.callback.PasswordCallback;
import javax.security.auth.login.AppConfigurationEntry;
import org.apache.kafka.common.security.auth.AuthenticateCallbackHandler;
import org.slf4j.LoggerFactory;

/** A plugin like MSK IAM's: a SASL callback handler that expects the Kafka client and SLF4J from its host. */
public final class LoginHandler implements AuthenticateCallbackHandler {
    @Override
    public void configure(Map<String, ?> settings, String mechanism, List<AppConfigurationEntry> entries) {
        LoggerFactory.getLogger(LoginHandler.class).warn("The plugin was configured for {}", mechanism);
    }

    @Override
    public void handle(Callback[] callbacks) {
        for (Callback callback : callbacks) {
            if (callback instanceof NameCallback name) {
                name.setName("plugin");
            } else if (callback instanceof PasswordCallback password) {
                password.setPassword("plugin".toCharArray());
            }
        }
    }

    @Override
    public void close() {}
}
