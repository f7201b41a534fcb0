package dev.threeply.generator;

import dev.threeply.generator.accounting.OutcomeCounter;
import dev.threeply.generator.accounting.RequestRecord;
import dev.threeply.generator.accounting.WindowTracker;
import dev.threeply.generator.plan.EncodedRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Counts one loop's requests, and passes each on to the open windows and to the observer. */
final class RunTotals {
  final List<WindowTracker> trackers = new ArrayList<>();
  final OutcomeCounter counter = new OutcomeCounter();

  /** The window after which no request starts. */
  @Nullable WindowTracker last;

  private final Consumer<RequestRecord> observer;

  RunTotals(Consumer<RequestRecord> observer) {
    this.observer = observer;
  }

  boolean admits(long intended) {
    return last == null || last.admits(intended);
  }

  void started(EncodedRequest request, long intended) {
    counter.started();
    for (int i = 0; i < trackers.size(); i++) {
      trackers.get(i).started(request, intended);
    }
  }

  void polled(long nanos) {
    for (int i = 0; i < trackers.size(); i++) {
      trackers.get(i).polled(nanos);
    }
  }

  void sent(long now) {
    for (int i = 0; i < trackers.size(); i++) {
      trackers.get(i).sent(now);
    }
  }

  void ended(RequestRecord exchange) {
    counter.ended(exchange);
    for (int i = 0; i < trackers.size(); i++) {
      trackers.get(i).ended(exchange);
    }
    observer.accept(exchange);
  }
}
