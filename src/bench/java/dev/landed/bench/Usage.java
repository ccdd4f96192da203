package dev.landed.bench;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/** What processes have used so far. Linux only. */
record Usage(Duration cpu, double peakMegabytes) {

    static Usage of(long pid) {
        Duration cpu = ProcessHandle.of(pid)
                .flatMap(process -> process.info().totalCpuDuration())
                .orElseThrow();
        return new Usage(cpu, status(pid, "VmHWM") / 1024.0);
    }

    static int threads(long pid) {
        return status(pid, "Threads");
    }

    static String loadAverage() {
        return proc("loadavg").replaceFirst(" \\d+/.*\n", "");
    }

    Usage plus(Usage other) {
        return new Usage(cpu.plus(other.cpu), peakMegabytes + other.peakMegabytes);
    }

    private static int status(long pid, String field) {
        return proc(pid + "/status")
                .lines()
                .filter(line -> line.startsWith(field + ":"))
                .mapToInt(line -> Integer.parseInt(line.replaceAll("\\D", "")))
                .sum();
    }

    private static String proc(String file) {
        try {
            return Files.readString(Path.of("/proc", file));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
