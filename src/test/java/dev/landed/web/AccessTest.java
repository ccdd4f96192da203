package dev.landed.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.base.yaml.Secret;
import dev.landed.config.HttpSettings.Role;
import dev.landed.config.HttpSettings.Token;
import io.vertx.core.MultiMap;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AccessTest {
    private static final Access LOOPBACK = new Access(List.of());
    private static final Access TOKENS = new Access(List.of(
            new Token("oncall", Secret.of("op:secret"), Role.OPERATOR, ""),
            new Token("wall", Secret.of("viewer-secret"), Role.VIEWER, "")));

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            GET    | Host: localhost:8080                                                  | local
            POST   | Host: [::1]:8080                                                      | local
            POST   | Host: 127.0.0.1:8080; Origin: http://127.0.0.1:8080                   | local
            POST   | Host: localhost; Origin: https://localhost; Sec-Fetch-Site: same-origin | local
            GET    | Host: localhost; Sec-Fetch-Site: cross-site                           | local
            GET    | Host: localhost; X-Forwarded-For: 192.0.2.7                           | 403
            GET    | Host: localhost; x-forwarded-proto: https                             | 403
            GET    | Host: localhost; Forwarded: for=192.0.2.7                             | 403
            POST   | Host: localhost; X-Real-IP: 192.0.2.7                                 | 403
            POST   | Host: localhost; Via: 1.1 proxy                                       | 403
            POST   | Host: localhost; Origin: https://ops.example; Sec-Fetch-Site: same-origin | 403
            GET    | Host: rebound.example:8080                                            | 403
            GET    | Host: localhost.example                                               | 403
            GET    | Host: 127.0.0.1.example                                               | 403
            GET    | Accept: */*                                                           | 403
            POST   | Host: rebound.example; Sec-Fetch-Site: same-origin                    | 403
            POST   | Host: localhost:8080; Origin: http://localhost:3000                   | 403
            POST   | Host: localhost:8080; Origin: null                                    | 403
            POST   | Host: localhost:8080; Sec-Fetch-Site: same-site                       | 403
            DELETE | Host: localhost:8080; Sec-Fetch-Site: cross-site                      | 403
            """)
    void withoutTokensOnlyThisMachinesOwnPagesAndProgramsAreLetIn(String method, String headers, String verdict) {
        assertThat(judge(LOOPBACK, method, headers)).isEqualTo(verdict);
    }

    // YW55Om9wOnNlY3JldA== is any:op:secret, and dmlld2VyLXNlY3JldDo= is viewer-secret with an empty password.
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            POST | Host: landed.example; Authorization: Bearer op:secret        | oncall
            POST | Authorization: Basic YW55Om9wOnNlY3JldA==                    | oncall
            GET  | Authorization: bearer viewer-secret                          | wall
            POST | Authorization: Bearer viewer-secret                          | 403
            GET  | Host: localhost                                              | 401
            GET  | Authorization: Bearer viewer-secre                           | 401
            GET  | Authorization: Bearer                                        | 401
            GET  | Authorization: Digest viewer-secret                          | 401
            GET  | Authorization: Basic !!!                                     | 401
            GET  | Authorization: Basic dmlld2VyLXNlY3JldDo=                    | 401
            POST | Authorization: Basic YW55Om9wOnNlY3JldA==; Sec-Fetch-Site: cross-site                       | 403
            POST | Authorization: Basic YW55Om9wOnNlY3JldA==; Host: landed.example; Origin: http://other.example | 403
            POST | Authorization: Bearer op:secret; Host: landed:8080; X-Forwarded-Host: ops.example; Origin: http://ops.example | oncall
            """)
    void withTokensTheRoleDecidesAndNoOtherSiteCanBorrowIt(String method, String headers, String verdict) {
        assertThat(judge(TOKENS, method, headers)).isEqualTo(verdict);
    }

    @Test
    void onlyProbesAndMetricsAreOpen() {
        assertThat(List.of("/q/health", "/q/health/live", "/q/health/ready", "/q/metrics"))
                .allMatch(path -> Access.open("GET", path));
        assertThat(List.of("/", "/q/openapi", "/q/health/../openapi", "/q/metrics/../../api/v1/status", "/q/healthy"))
                .noneMatch(path -> Access.open("GET", path));
        assertThat(Access.open("POST", "/q/metrics")).isFalse();
    }

    private static String judge(Access access, String method, String lines) {
        MultiMap headers = MultiMap.caseInsensitiveMultiMap();
        Stream.of(lines.split("; ", -1))
                .map(line -> line.split(": ", 2))
                .forEach(header -> headers.add(header[0], header[1]));
        Access.Verdict verdict = access.judge(method, "/api/v1/pause", headers);
        return verdict instanceof Access.Denied denied
                ? Integer.toString(denied.problem().status())
                : ((Access.Admitted) verdict).caller().name();
    }
}
