package dev.threeply.generator.accounting;

/** Counts requests by what became of them. */
public final class OutcomeCounter {
  private long started;
  private long ok;
  private long errors;
  private long timeouts;
  private long unfinished;

  public void started() {
    started++;
  }

  public void ended(RequestRecord exchange) {
    if (exchange.failure == null) {
      ok++;
      return;
    }
    switch (exchange.failure.kind()) {
      case TIMEOUT -> timeouts++;
      case UNFINISHED -> unfinished++;
      default -> errors++;
    }
  }

  void add(Outcomes other) {
    started += other.started();
    ok += other.ok();
    errors += other.errors();
    timeouts += other.timeouts();
    unfinished += other.unfinished();
  }

  public Outcomes outcomes() {
    return new Outcomes(started, ok, errors, timeouts, unfinished);
  }
}
