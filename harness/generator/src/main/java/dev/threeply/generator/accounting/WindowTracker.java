package dev.threeply.generator.accounting;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.threeply.generator.plan.EncodedRequest;
import dev.threeply.generator.plan.Pace;
import dev.threeply.generator.plan.Plan;
import dev.threeply.generator.plan.ThreadShare;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One loop's side of a window: which requests belong to it, and when it is over. */
public final class WindowTracker {
  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
  private static final long SECOND = SECONDS.toNanos(1);

  /** Complete when the window's time is over, and when its last request has ended. */
  public final CompletableFuture<@Nullable Void> ended = new CompletableFuture<>();

  public final CompletableFuture<WindowTracker> closed = new CompletableFuture<>();
  final WindowStats entries = new WindowStats();

  private final WindowLimit extent;
  private final long quota;
  private final boolean isScheduled;
  private final boolean keepsSeconds;
  private long from;
  private long to = Clock.NEVER;
  private long coveredFrom;
  private long started;
  private long outstanding;
  private long lastSent;
  private long lastEnded;
  private long scheduledTo;
  private long cpuAtStart;

  long polledNanos;
  double cpuPercent;
  public int stalled;
  public int idle;
  public boolean interrupted;

  public WindowTracker(Plan plan, WindowLimit extent, ThreadShare share) {
    this.extent = extent;
    quota = share.of(extent.requests().orElse(Long.MAX_VALUE));
    isScheduled = plan.pace() instanceof Pace.Open;
    keepsSeconds = !plan.has(Plan.Option.NO_TIME_SERIES);
    plan.targets().forEach(target -> entries.route(target.name()));
  }

  public void open(long now) {
    cpuAtStart = THREADS.getCurrentThreadCpuTime();
    from = now;
    coveredFrom = now;
    to = extent.length().isPresent() ? now + extent.length().get().toNanos() : Clock.NEVER;
  }

  public long from() {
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

  boolean admits(long intended) {
    return intended < to && started < quota && !interrupted;
  }

  private boolean covers(long intended) {
    return intended >= coveredFrom && intended < to;
  }

  public void started(EncodedRequest request, long intended) {
    if (covers(intended)) {
      started++;
      outstanding++;
      entries.due += intended >= from ? 1 : 0;
      entries.route(request.target().name()).started++;
      if (keepsSeconds) {
        second(intended).started++;
      }
    }
  }

  /** A request sets out, perhaps one that has been waiting since before the window. */
  public void sent(long now) {
    if (now < to) {
      entries.sent++;
      lastSent = now;
    }
  }

  public void ended(Exchange exchange) {
    if (exchange.ended >= from && exchange.ended < to) {
      deliver(exchange);
    }
    if (!covers(exchange.intended)) {
      return;
    }
    outstanding--;
    lastEnded = exchange.ended;
    entries.ended(exchange);
    if (keepsSeconds) {
      second(exchange.intended).ended(exchange);
    }
    if (isScheduled) {
      entries.scheduled(exchange);
    } else {
      entries.unusedNanos += Math.max(0, exchange.begun - Math.max(from, exchange.possible));
    }
  }

  private void deliver(Exchange exchange) {
    entries.bytesRead += exchange.bytesRead;
    if (exchange.failure == null) {
      entries.route(exchange.request.target().name()).delivered++;
      if (keepsSeconds) {
        second(exchange.ended).delivered++;
      }
    }
  }

  private Tally second(long time) {
    return entries.second((int) (Math.max(0, time - from) / SECOND));
  }

  void polled(long nanos) {
    polledNanos += ended.isDone() ? 0 : nanos;
  }

  public boolean isOver(long now) {
    return now >= to || (started >= quota && outstanding == 0);
  }

  /** Fixes the window's end. One that ran out of requests ends with its last, or its schedule. */
  public void end(long now, long startedUpTo) {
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

  /** Takes in requests from before the window that waited all through it. */
  public void adopt(List<Exchange> waiting) {
    coveredFrom = 0;
    waiting.forEach(exchange -> started(exchange.request, exchange.intended));
  }

  public boolean isSettled(long startedUpTo) {
    return ended.isDone() && outstanding == 0 && !admits(startedUpTo);
  }
}
