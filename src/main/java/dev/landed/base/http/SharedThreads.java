package dev.landed.base.http;

import io.vertx.core.Context;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.file.FileSystemOptions;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * The threads of all clients, started at the first call. One event loop does all the I/O, so a silent server holds no
 * thread. Only name lookups block, and each name takes one thread however many calls wait for it.
 */
final class SharedThreads {
    private static final int LOOKUP_THREADS = 32;

    static final Vertx VERTX = Vertx.vertx(new VertxOptions()
            .setUseDaemonThread(true)
            .setEventLoopPoolSize(1)
            .setWorkerPoolSize(2)
            .setInternalBlockingPoolSize(2)
            // Loading the classes of a first call can take a busy machine longer than the 2 s after which Vert.x warns.
            .setMaxEventLoopExecuteTime(TimeUnit.MINUTES.toNanos(1))
            .setWarningExceptionTime(TimeUnit.MINUTES.toNanos(1))
            .setFileSystemOptions(
                    new FileSystemOptions().setClassPathResolvingEnabled(false).setFileCachingEnabled(false)));

    static final Context LOOP = VERTX.getOrCreateContext();

    private static final Executor LOOKUPS = lookupPool();
    private static final Map<String, CompletableFuture<List<InetAddress>>> RUNNING = new ConcurrentHashMap<>();

    private SharedThreads() {}

    /** The host's addresses, from the JVM's own resolver. It fails if one of them is refused. */
    static io.vertx.core.Future<List<InetAddress>> resolve(String host) {
        CompletableFuture<List<InetAddress>> fresh = new CompletableFuture<>();
        CompletableFuture<List<InetAddress>> running = RUNNING.putIfAbsent(host, fresh);
        if (running == null) {
            LOOKUPS.execute(() -> {
                try {
                    fresh.complete(Addresses.allowed(host, List.of(InetAddress.getAllByName(host))));
                } catch (UnknownHostException | RuntimeException e) {
                    fresh.completeExceptionally(e);
                } finally {
                    RUNNING.remove(host);
                }
            });
        }
        return io.vertx.core.Future.fromCompletionStage(running == null ? fresh : running, LOOP);
    }

    private static Executor lookupPool() {
        ThreadPoolExecutor pool = new ThreadPoolExecutor(
                LOOKUP_THREADS, LOOKUP_THREADS, 10, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), lookup -> {
                    Thread thread = new Thread(lookup, "landed-name-lookup");
                    thread.setDaemon(true);
                    return thread;
                });
        pool.allowCoreThreadTimeOut(true);
        return pool;
    }
}
