package dev.threeply.generator;

import dev.threeply.generator.accounting.WindowTracker;
import dev.threeply.generator.plan.Plan;
import dev.threeply.generator.transport.Clock;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Opens, ends and closes the windows of one loop, on that loop's thread. */
final class LoopWindows {
  private final RunTotals totals;
  private final List<WindowTracker> trackers;
  private final Dispatcher dispatcher;
  private final IdleClients idleClients;
  private final long timeoutNanos;
  private @Nullable WindowTracker slice;

  LoopWindows(Plan plan, RunTotals totals, Dispatcher dispatcher, IdleClients idleClients) {
    this.totals = totals;
    this.trackers = totals.trackers;
    this.dispatcher = dispatcher;
    this.idleClients = idleClients;
    this.timeoutNanos = plan.timeout().toNanos();
  }

  void open(WindowTracker tracker, long now) {
    tracker.open(now);
    trackers.add(tracker);
  }

  /** Ends the open slice, if there is one, at the instant at which the next one opens. */
  void replaceSlice(@Nullable WindowTracker next, long now) {
    if (slice != null) {
      slice.endAt(now);
      if (next != null) {
        next.follow(slice);
      }
    }
    slice = next;
    update(now);
  }

  /** Ends the windows whose time is over, and closes those whose requests have all ended. */
  void update(long now) {
    for (int i = trackers.size() - 1; i >= 0; i--) {
      WindowTracker tracker = trackers.get(i);
      if (!tracker.hasEnded() && tracker.isOver(now)) {
        end(tracker, now);
      }
      if (tracker.isComplete(dispatcher.startedUpTo(now))) {
        trackers.remove(i).close();
      }
    }
  }

  private void end(WindowTracker tracker, long now) {
    tracker.end(now, dispatcher.startedUpTo(now), dispatcher.inFlight(), idleClients.held());
    if (tracker.equals(totals.last)) {
      tracker.includeEarlier(dispatcher.inFlight());
    }
  }

  /** Whether the last window has ended, and its requests have either ended or had their timeout. */
  boolean isRunOver(long now) {
    WindowTracker last = totals.last;
    return last != null && last.hasEnded() && (last.isClosed() || now >= last.to() + timeoutNanos);
  }

  long nextDue() {
    long next = Clock.NEVER;
    for (int i = 0; i < trackers.size(); i++) {
      WindowTracker tracker = trackers.get(i);
      if (!tracker.hasEnded()) {
        next = Math.min(next, tracker.to());
      } else if (tracker.equals(totals.last)) {
        next = Math.min(next, tracker.to() + timeoutNanos);
      }
    }
    return next;
  }

  void endAll(long now) {
    trackers.stream().filter(tracker -> !tracker.hasEnded()).forEach(tracker -> end(tracker, now));
  }

  void closeAll() {
    trackers.forEach(WindowTracker::close);
    trackers.clear();
  }
}
