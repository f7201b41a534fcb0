package dev.threeply.generator.accounting;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.threeply.generator.plan.EncodedRequest;
import dev.threeply.generator.plan.Pace;
import dev.threeply.generator.plan.Plan;
import dev.threeply.generator.transport.Clock;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One loop's side of a window: which requests belong to it, and when it is over. */
public final class WindowTracker {
  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
  private static final long SECOND = SECONDS.toNanos(1);

  /** Completes when the window's time is over. */
  final CompletableFuture<@Nullable Void> ended = new CompletableFuture<>();

  /** Completes when the last request that started in the window has ended. */
  final CompletableFuture<@Nullable Void> closed = new CompletableFuture<>();

  final WindowStats stats;

  final boolean keepsSeconds;

  private final long lengthNanos;
  private final long quota;
  private final boolean isScheduled;

  private long from;
  private long to = Clock.NEVER;
  private long coveredFrom;
  private long stalledBefore;
  private long started;
  private long outstanding;
  private long lastSent;
  private long lastEnded;
  private long scheduledTo;
  private long cpuAtStart;

  long polledNanos;
  double cpuPercent;
  int stalled;
  int idle;
  boolean interrupted;

  /** The quota is this loop's share of the limit on requests. */
  public WindowTracker(Plan plan, WindowLimit limit, long quota) {
    this(
        plan,
        limit.length().map(Duration::toNanos).orElse(Clock.NEVER),
        quota,
        !plan.has(Plan.Option.NO_TIME_SERIES));
  }

  private WindowTracker(Plan plan, long lengthNanos, long quota, boolean keepsSeconds) {
    this.lengthNanos = lengthNanos;
    this.quota = quota;
    isScheduled = plan.pace() instanceof Pace.Open;
    this.keepsSeconds = keepsSeconds;
    stats = new WindowStats(plan.targets());
  }

  /** A window that stays open until {@link #endAt}, and keeps no figures for each second. */
  public static WindowTracker slice(Plan plan) {
    return new WindowTracker(plan, Clock.NEVER, Long.MAX_VALUE, false);
  }

  public void open(long now) {
    cpuAtStart = THREADS.getCurrentThreadCpuTime();
    from = now;
    coveredFrom = now;
    stalledBefore = now;
    to = lengthNanos == Clock.NEVER ? Clock.NEVER : now + lengthNanos;
  }

  /** Makes a request count as stalled only if it is older than the first slice of the series. */
  public void follow(WindowTracker previousSlice) {
    stalledBefore = previousSlice.stalledBefore;
  }

  public void endAt(long time) {
    to = Math.min(to, time);
  }

  long from() {
    return from;
  }

  public long to() {
    return to;
  }

  /** How long the schedule gave the requests to start in. */
  long scheduledNanos() {
    return scheduledTo - from;
  }

  /** How long they took to start. */
  long sendingNanos() {
    return Math.max(scheduledTo, lastSent) - from;
  }

  public boolean admits(long intended) {
    return intended < to && started < quota && !interrupted;
  }

  private boolean covers(long intended) {
    return intended >= coveredFrom && intended < to;
  }

  public void started(EncodedRequest request, long intended) {
    if (covers(intended)) {
      started++;
      outstanding++;
      stats.due += intended >= from ? 1 : 0;
      stats.started(request);
      if (keepsSeconds) {
        second(intended).counter.started();
      }
    }
  }

  /** Counts a request as sent, even one that has been queued since before the window. */
  public void sent(long now) {
    if (now < to) {
      stats.sent++;
      lastSent = now;
    }
  }

  public void ended(RequestRecord exchange) {
    if (exchange.ended >= from && exchange.ended < to) {
      deliver(exchange);
    }
    if (!covers(exchange.intended)) {
      return;
    }
    outstanding--;
    lastEnded = exchange.ended;
    stats.ended(exchange);
    if (keepsSeconds) {
      second(exchange.intended).ended(exchange);
    }
    if (isScheduled) {
      stats.scheduled(exchange);
    } else {
      stats.unusedNanos += Math.max(0, exchange.begun - Math.max(from, exchange.possible));
    }
  }

  private void deliver(RequestRecord exchange) {
    stats.bytesRead += exchange.bytesRead();
    if (exchange.failure == null) {
      stats.delivered(exchange.request);
      if (keepsSeconds) {
        second(exchange.ended).delivered++;
      }
    }
  }

  private Tally second(long time) {
    return stats.second((int) (Math.max(0, time - from) / SECOND));
  }

  public void polled(long nanos) {
    polledNanos += ended.isDone() ? 0 : nanos;
  }

  public boolean isOver(long now) {
    return now >= to || (started >= quota && outstanding == 0);
  }

  /** Sets the end. A window limited by count ends with its last request, or with its schedule. */
  public void end(long now, long startedUpTo, List<RequestRecord> inFlight, int idleHeld) {
    stalled = (int) inFlight.stream().filter(exchange -> exchange.intended < stalledBefore).count();
    idle = idleHeld;
    if (started >= quota && outstanding == 0) {
      scheduledTo = Math.min(to, isScheduled ? startedUpTo : from);
      to = Math.min(to, Math.max(scheduledTo, lastEnded + 1));
    } else {
      to = Math.min(to, now + 1);
      scheduledTo = to;
    }
    long worked = Math.max(0, THREADS.getCurrentThreadCpuTime() - cpuAtStart - polledNanos);
    cpuPercent = 100.0 * worked / Math.max(1, now - from);
    ended.complete(null);
  }

  /** Also counts the requests that started before the window and are still in flight at its end. */
  public void includeEarlier(List<RequestRecord> inFlight) {
    coveredFrom = 0;
    inFlight.stream()
        .filter(exchange -> exchange.intended < from)
        .forEach(exchange -> started(exchange.request, exchange.intended));
  }

  public void interrupt() {
    interrupted = true;
  }

  public void close() {
    closed.complete(null);
  }

  public void fail(Throwable cause) {
    closed.completeExceptionally(cause);
  }

  public boolean hasEnded() {
    return ended.isDone();
  }

  public boolean isClosed() {
    return closed.isDone();
  }

  /** Whether the window has ended, and so has every request that belongs to it. */
  public boolean isComplete(long startedUpTo) {
    return ended.isDone() && outstanding == 0 && !admits(startedUpTo);
  }
}
