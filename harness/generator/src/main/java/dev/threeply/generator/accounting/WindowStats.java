package dev.threeply.generator.accounting;

import dev.threeply.generator.plan.EncodedRequest;
import dev.threeply.generator.plan.Target;
import dev.threeply.generator.transport.Clock;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** What one loop records about the requests of a window. The records of several loops add up. */
final class WindowStats {
  private static final int MOST_CAUSES = 50;

  /** A second's histogram is packed once it is this many seconds old, which saves memory. */
  private static final int LIVE_SECONDS = 60;

  /** Beyond this many routes, each gets a packed tally, so that thousands fit in a small heap. */
  private static final int MOST_FINE_ROUTES = 16;

  final Map<String, Tally> routes = new LinkedHashMap<>();
  final List<Tally> seconds = new ArrayList<>();
  final Map<String, Long> causes = new HashMap<>();
  final Map<String, FailingBody> bodies = new HashMap<>();
  final long[] statuses = new long[1000];
  final Histogram service = new Histogram(3);
  final Histogram lag = new Histogram(3);
  long bytesRead;
  long retried;
  long generatorFailures;

  /** In a closed loop: the time for which free connections waited for the generator. */
  long unusedNanos;

  // At a fixed rate: requests due in the window, sent in it, and that found no free connection.
  long due;
  long sent;
  long queued;

  /** All requests, counted once more and to three digits where the routes' tallies are packed. */
  private final @Nullable Tally total;

  WindowStats(List<Target> targets) {
    List<String> names = targets.stream().map(Target::name).distinct().toList();
    total = names.size() > MOST_FINE_ROUTES ? Tally.fine() : null;
    names.forEach(this::route);
  }

  private Tally route(String name) {
    Tally tally = routes.get(name);
    if (tally == null) {
      tally = total == null ? Tally.fine() : Tally.packed();
      routes.put(name, tally);
    }
    return tally;
  }

  Tally total() {
    if (total != null) {
      return total;
    }
    Tally sum = Tally.fine();
    routes.values().forEach(sum::add);
    return sum;
  }

  void started(EncodedRequest request) {
    route(request.target().name()).counter.started();
    if (total != null) {
      total.counter.started();
    }
  }

  void delivered(EncodedRequest request) {
    route(request.target().name()).delivered++;
    if (total != null) {
      total.delivered++;
    }
  }

  Tally second(int index) {
    while (seconds.size() <= index) {
      seconds.add(Tally.coarse());
      if (seconds.size() > LIVE_SECONDS) {
        seconds.get(seconds.size() - LIVE_SECONDS - 1).pack();
      }
    }
    return seconds.get(index);
  }

  void ended(RequestRecord exchange) {
    Tally route = route(exchange.request.target().name());
    route.ended(exchange);
    route.firstByte(exchange);
    if (total != null) {
      total.ended(exchange);
      total.firstByte(exchange);
    }
    retried += exchange.wasRetried ? 1 : 0;
    statuses[exchange.isAnswered() ? exchange.status() : 0]++;
    Failure failure = exchange.failure;
    if (failure != null) {
      boolean fits = causes.size() < MOST_CAUSES || causes.containsKey(failure.cause());
      causes.merge(fits ? failure.cause() : "other causes", 1L, Long::sum);
      if (fits
          && exchange.isAnswered()
          && exchange.bodyBytes() > 0
          && !bodies.containsKey(failure.cause())) {
        bodies.put(failure.cause(), exchange.failingBody());
      }
      generatorFailures += failure.kind() == Failure.Kind.GENERATOR ? 1 : 0;
    }
  }

  /** Splits a scheduled request's latency into service time and the generator's own lag. */
  void scheduled(RequestRecord exchange) {
    boolean wasSent = exchange.begun != Clock.NEVER;
    queued += !wasSent || exchange.possible > exchange.intended ? 1 : 0;
    if (wasSent) {
      Tally.record(service, exchange.ended - exchange.begun);
      Tally.record(lag, exchange.begun - exchange.possible);
    }
  }

  void add(WindowStats other) {
    if (total != null) {
      total.add(other.total());
    }
    other.routes.forEach((name, tally) -> route(name).add(tally));
    for (int i = 0; i < other.seconds.size(); i++) {
      second(i).add(other.seconds.get(i));
    }
    other.causes.forEach((cause, count) -> causes.merge(cause, count, Long::sum));
    other.bodies.forEach(bodies::putIfAbsent);
    Arrays.setAll(statuses, status -> statuses[status] + other.statuses[status]);
    service.add(other.service);
    lag.add(other.lag);
    bytesRead += other.bytesRead;
    retried += other.retried;
    generatorFailures += other.generatorFailures;
    unusedNanos += other.unusedNanos;
    due += other.due;
    sent += other.sent;
    queued += other.queued;
  }
}
