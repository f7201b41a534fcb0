package dev.threeply.load;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One loop's accounts: running totals, and the ledger of each window that is still open. */
final class Books {
  private final List<Ledger> ledgers = new ArrayList<>();
  private final Consumer<Exchange> observer;

  /** The window after which no request starts. */
  private @Nullable Ledger last;

  private long started;
  private long ok;
  private long errors;
  private long timeouts;

  Books(Consumer<Exchange> observer) {
    this.observer = observer;
  }

  List<Ledger> ledgers() {
    return ledgers;
  }

  void endWith(Ledger ledger) {
    last = ledger;
  }

  @Nullable Ledger last() {
    return last;
  }

  boolean admits(long intended) {
    return last == null || last.admits(intended);
  }

  void started(Request request, long intended) {
    started++;
    for (int i = 0; i < ledgers.size(); i++) {
      ledgers.get(i).started(request, intended);
    }
  }

  void polled(long nanos) {
    for (int i = 0; i < ledgers.size(); i++) {
      ledgers.get(i).polled(nanos);
    }
  }

  void sent(long now) {
    for (int i = 0; i < ledgers.size(); i++) {
      ledgers.get(i).sent(now);
    }
  }

  void ended(Exchange exchange) {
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

  Counters counters(int open, int idle) {
    return new Counters(started, ok, errors, timeouts, open, idle);
  }
}
