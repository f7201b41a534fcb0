package dev.threeply.generator.accounting;

import dev.threeply.generator.plan.EncodedRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One loop's accounts: running totals, and the ledger of each window that is still open. */
public final class RunTotals {
  private final List<WindowTracker> ledgers = new ArrayList<>();
  private final Consumer<Exchange> observer;

  /** The window after which no request starts. */
  private @Nullable WindowTracker last;

  private long started;
  private long ok;
  private long errors;
  private long timeouts;

  public RunTotals(Consumer<Exchange> observer) {
    this.observer = observer;
  }

  public List<WindowTracker> ledgers() {
    return ledgers;
  }

  public void endWith(WindowTracker ledger) {
    last = ledger;
  }

  public @Nullable WindowTracker last() {
    return last;
  }

  public boolean admits(long intended) {
    return last == null || last.admits(intended);
  }

  public void started(EncodedRequest request, long intended) {
    started++;
    for (int i = 0; i < ledgers.size(); i++) {
      ledgers.get(i).started(request, intended);
    }
  }

  public void polled(long nanos) {
    for (int i = 0; i < ledgers.size(); i++) {
      ledgers.get(i).polled(nanos);
    }
  }

  public void sent(long now) {
    for (int i = 0; i < ledgers.size(); i++) {
      ledgers.get(i).sent(now);
    }
  }

  public void ended(Exchange exchange) {
    if (exchange.failure == null) {
      ok++;
    } else if (exchange.failure.kind() == Failure.Kind.TIMEOUT) {
      timeouts++;
    } else if (exchange.failure.kind() != Failure.Kind.UNFINISHED) {
      errors++;
    }
    for (int i = 0; i < ledgers.size(); i++) {
      ledgers.get(i).ended(exchange);
    }
    observer.accept(exchange);
  }

  public RunCounters counters(int open, int idle) {
    return new RunCounters(started, ok, errors, timeouts, open, idle);
  }
}
