package dev.landed.web.page;

import dev.landed.base.Refusal;
import dev.landed.base.time.Durations;
import dev.landed.config.Config;
import dev.landed.delivery.Subscriber;
import dev.landed.explain.EventPage;
import dev.landed.explain.Explanation;
import dev.landed.explain.Explanations;
import dev.landed.explain.IntervalStory;
import dev.landed.explain.Overview;
import dev.landed.explain.Status;
import dev.landed.explain.SubjectPage;
import dev.landed.job.Job;
import dev.landed.job.RunPage;
import dev.landed.job.RunSearch;
import dev.landed.store.StoreFailure;
import dev.landed.trigger.Subject;
import dev.landed.web.Caller;
import dev.landed.web.ParameterConverters;
import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.TemplateInstance;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.server.ServerExceptionMapper;
import org.jspecify.annotations.Nullable;

/** The page's routes. All lie directly under the root, so that the same relative links serve them all. */
@Path("/")
@Produces(StatusPage.HTML)
public final class StatusPage {
    static final String HTML = "text/html; charset=utf-8";
    private static final String POLICY = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
            + "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

    @CheckedTemplate(basePath = "")
    static final class Templates {
        private Templates() {}

        static native TemplateInstance home(Frame frame, HomeView view);

        static native TemplateInstance why(Frame frame, WhyView view);

        static native TemplateInstance job(Frame frame, WhyView view, JobView job);

        static native TemplateInstance interval(Frame frame, IntervalView view);

        static native TemplateInstance subscriber(Frame frame, SubscriberView view);

        static native TemplateInstance refused(Frame frame, String message);
    }

    private final Overview overview;
    private final Explanations explanations;

    private final Supplier<Config> config;
    private final InstantSource clock;

    StatusPage(Overview overview, Explanations explanations, Supplier<Config> config, InstantSource clock) {

        this.overview = overview;
        this.explanations = explanations;

        this.config = config;
        this.clock = clock;
    }

    @GET
    @Operation(hidden = true)
    public Response home(
            @QueryParam("q") @DefaultValue("") String search,
            @QueryParam("state") @DefaultValue("") String state,
            @QueryParam("trigger") @DefaultValue("") String trigger,
            @QueryParam("offset") @DefaultValue("") String offset,
            @Context RoutingContext request) {
        Filter filter = Filter.parse(search, state, trigger, offset);
        Status status = overview.status();

        HomeView view = new HomeView(status, filter, overview.subjects(filter.query()));
        return reply(request, 200, Templates.home(frame(view.verdict(), filter, request), view), clock.instant());
    }

    @GET
    @Path("why")
    @Operation(hidden = true)
    public Response why(
            @QueryParam("name") @DefaultValue("") String name,
            @QueryParam("last") @DefaultValue("") String last,
            @QueryParam("events") @DefaultValue("") String events,
            @QueryParam("before") @DefaultValue("") String before,
            @QueryParam("subject") @DefaultValue("") String subject,
            @QueryParam("through") @DefaultValue("") String through,
            @QueryParam("interval") @DefaultValue("") String interval,
            @Context RoutingContext request) {
        if (!interval.isEmpty()) {
            return interval(name, interval, request);
        }
        Explanation why = explanations.why(name);
        Long from = position(before);
        if (why.kind() == Explanation.Kind.JOB) {
            return job(why, from, Map.of(subject, through), request);
        }
        EventPage history = explanations.events(why.name(), null, WhyView.EVENTS_READ);
        EventPage listed = from == null ? history : explanations.events(why.name(), from, WhyView.EVENTS_READ);
        WhyView view = new WhyView(
                why,
                history,
                subscribersOf(why.trigger()),
                last.isEmpty() ? null : length(last),
                events.equals("all") || from != null ? listed : null,
                from,
                why.kind() == Explanation.Kind.SUBJECT
                        ? calendar(why.name(), null, through).orElse(null)
                        : null);
        return reply(
                request,
                200,
                Templates.why(frame(why.name(), Filter.NONE, request), view),
                why.at(),
                WhyView.zoneOf(why));
    }

    @GET
    @Path("subscriber")
    @Operation(hidden = true)
    public Response subscriber(
            @QueryParam("name") @DefaultValue("") String name,
            @QueryParam("before") @DefaultValue("") String before,
            @Context RoutingContext request) {
        EventPage missed = explanations.missedBy(name, position(before), WhyView.EVENTS_READ);
        SubscriberView view =
                new SubscriberView(overview.subscriber(name), overview.status().knowledge(), missed, !before.isEmpty());
        return reply(request, 200, Templates.subscriber(frame(name, Filter.NONE, request), view), missed.at());
    }

    @ServerExceptionMapper
    public Response refused(Refusal refusal, RoutingContext request) {
        if (refusal.kind() == Refusal.Kind.UNAVAILABLE) {
            Frame frame = frame("Not available for now", Filter.NONE, request);
            return reply(request, 503, Templates.refused(frame, String.valueOf(refusal.getMessage())), frame.at());
        }
        boolean unknown = refusal.kind() == Refusal.Kind.UNKNOWN;
        Frame frame = frame(unknown ? "Not found" : "This address has a mistake", Filter.NONE, request);
        return reply(
                request,
                unknown ? 404 : 400,
                Templates.refused(frame, String.valueOf(refusal.getMessage())),
                frame.at());
    }

    @ServerExceptionMapper
    public Response storeFailed(StoreFailure failure, RoutingContext request) {
        Frame frame = frame("The store cannot be read", Filter.NONE, request);
        return reply(request, 503, Templates.refused(frame, failure.getMessage()), frame.at());
    }

    /** {@code through} says for a subject where its calendar ends. */
    private Response job(Explanation why, @Nullable Long before, Map<String, String> through, RoutingContext request) {
        WhyView view = new WhyView(why, new EventPage(why.at(), List.of(), null), List.of(), null, null, null, null);
        RunPage page = explanations.runs(new RunSearch(why.name(), null, null, null, before), JobView.RUNS_SHOWN);
        List<IntervalCalendar> calendars = why.readers().subjects().stream()
                .map(SubjectPage.Row::name)
                .flatMap(subject -> calendar(subject, why.name(), through.getOrDefault(subject, "")).stream())
                .limit(JobView.CALENDARS_SHOWN)
                .toList();
        JobView job = new JobView(overview.job(why.name()), page, before != null, calendars);
        return reply(
                request,
                200,
                Templates.job(frame(why.name(), Filter.NONE, request), view, job),
                why.at(),
                zoneOfJob(why.name()));
    }

    private Response interval(String subject, String start, RoutingContext request) {
        IntervalStory story = explanations.interval(subject, start);
        IntervalView view = new IntervalView(
                story, config.get().jobsOf(Subject.triggerOf(story.page().subject())));
        Frame frame = frame(view.day() + " of " + view.subject(), Filter.NONE, request);
        return reply(request, 200, Templates.interval(frame, view), story.page().at(), view.zone());
    }

    /** A trigger with {@code each} is listed under its own name while a pattern matches nothing, and that has no intervals. */
    private Optional<IntervalCalendar> calendar(String subject, @Nullable String job, String through) {
        return config.get()
                .trigger(Subject.triggerOf(subject))
                .filter(trigger -> !(trigger.perTable() && trigger.name().equals(subject)))
                .map(trigger -> trigger.time().cutoff())
                .map(cutoff -> IntervalCalendar.of(explanations, subject, cutoff, job, through));
    }

    /** That of its triggers with time rules, if they agree. */
    private ZoneId zoneOfJob(String name) {
        Config current = config.get();
        Job job = current.requireJob(name);
        List<ZoneId> zones = current.triggers().stream()
                .filter(trigger -> trigger.time().any() && job.follows(trigger.name()))
                .map(trigger -> trigger.time().zone())
                .distinct()
                .toList();
        return zones.size() == 1 ? zones.get(0) : Formats.UTC;
    }

    private List<Status.SubscriberStatus> subscribersOf(@Nullable String trigger) {
        List<String> names = trigger == null
                ? List.of()
                : config.get().subscribersOf(trigger).stream()
                        .map(Subscriber::name)
                        .toList();
        return overview.status().subscribers().stream()
                .filter(subscriber -> names.contains(subscriber.name()))
                .toList();
    }

    private Frame frame(String title, Filter filter, RoutingContext request) {
        return new Frame(title, clock.instant(), filter, Caller.of(request).mayAct());
    }

    private Response reply(RoutingContext request, int status, TemplateInstance page, Instant now) {
        return reply(request, status, page, now, Formats.UTC);
    }

    private Response reply(RoutingContext request, int status, TemplateInstance page, Instant now, ZoneId zone) {
        return Response.status(status)
                .type(HTML)
                .header("Content-Security-Policy", POLICY)
                .entity(page.setAttribute(Formats.NOW, now)
                        .setAttribute(Formats.CALLER, Caller.of(request))
                        .setAttribute(Formats.CONFIG, config.get())
                        .setAttribute(Formats.ZONE, zone)
                        .render())
                .build();
    }

    private static @Nullable Long position(String text) {
        return text.isEmpty() ? null : ParameterConverters.whole("before", text);
    }

    private static Duration length(String text) {
        try {
            return Durations.parse(text);
        } catch (IllegalArgumentException e) {
            throw new Refusal(Refusal.Kind.INVALID, e.getMessage() + ".");
        }
    }
}
