package dev.landed.delivery;

import dev.landed.base.http.HttpResult;
import java.time.Duration;

/** How an attempt ended. The detail is shown to operators, so it holds nothing that the other side wrote. */
public sealed interface Outcome {

    String detail();

    /** What the end of an HTTP call usually means: any 2xx is a delivery. */
    static Outcome of(HttpResult result) {
        if (result instanceof HttpResult.Answered answer) {
            return answer.successful()
                    ? new Delivered(answer.detail())
                    : new Failed(answer.detail(), answer.retryAfter());
        }
        return result instanceof HttpResult.NotSent
                ? new Unreachable(result.detail())
                : new Unanswered(result.detail());
    }

    /** The broker acknowledged it, or the receiver answered 2xx. */
    record Delivered(String detail) implements Outcome {}

    /** The other side answered and did not take it, perhaps this event alone. {@code retryAfter} is what the receiver asked for, or zero. */
    record Failed(String detail, Duration retryAfter) implements Outcome {}

    /** It was sent, and no answer came. It may have arrived. */
    record Unanswered(String detail) implements Outcome {}

    /** It failed before the other side could see the event, as any other would have. */
    record Unreachable(String detail) implements Outcome {}

    /** The receiver wants no more. */
    record Gone(String detail) implements Outcome {}

    /** No attempt at this event can succeed. */
    record Unsendable(String detail) implements Outcome {}
}
