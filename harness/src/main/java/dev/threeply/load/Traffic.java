package dev.threeply.load;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Decides when each request starts, and on which connection. */
final class Traffic implements Connection.Owner {
  final List<Connection> connections = new ArrayList<>();

  private final Plan plan;
  private final Books books;
  private final Opener opener;
  private final @Nullable Schedule schedule;
  private final Duration think;
  private final Timers thinking;
  private final Map<Connection, Timers.Timer> thinkers = new HashMap<>();

  /** Longest free first, so that every connection is used and one that is never served shows. */
  private final Queue<Connection> free = new ArrayDeque<>();

  /** Stands for requests that never got a connection. */
  private final Exchange unsent;

  private Mix mix;
  private boolean begun;

  Traffic(Plan plan, Share share, Mix mix, Books books, Opener opener) {
    this.plan = plan;
    this.mix = mix;
    this.books = books;
    this.opener = opener;
    schedule = plan.pace() instanceof Pace.Open open ? new Schedule(open, share) : null;
    think = plan.pace() instanceof Pace.Closed closed ? closed.think() : Duration.ZERO;
    thinking = new Timers(think);
    unsent = new Exchange(Reply.forPlan(plan), mix.first());
  }

  void add(Connection connection) {
    connections.add(connection);
    if (think.isPositive()) {
      thinkers.put(connection, thinking.timer(() -> free.add(connection)));
    }
    if (!plan.has(Plan.Option.NEW_CONNECTIONS) && !plan.has(Plan.Option.CONNECT_LATE)) {
      opener.add(connection);
    }
  }

  void mix(Mix other) {
    mix = other;
  }

  void begin(long now) {
    if (begun || connections.isEmpty()) {
      return;
    }
    begun = true;
    if (schedule != null) {
      schedule.begin(now);
    }
    // Spread over one think time, or the clients would come in waves ever after.
    long stagger = think.toNanos() / connections.size();
    for (int i = 0; i < connections.size(); i++) {
      rest(connections.get(i), now - think.toNanos() + i * stagger);
    }
  }

  /** Starts requests that are due, but so few that responses don't wait long to be read. */
  void start(int most) {
    for (int i = 0; i < most && !free.isEmpty(); i++) {
      long now = Clock.now();
      long intended = schedule == null ? now : schedule.next();
      if (intended > now || !books.admits(intended)) {
        return;
      }
      if (schedule != null) {
        schedule.take();
        books.sent(now);
      }
      Connection connection = free.remove();
      Request request = mix.next();
      connection.exchange.possible =
          schedule == null ? connection.freeSince : Math.max(intended, connection.freeSince);
      books.started(request, intended);
      connection.start(request, intended, now);
    }
  }

  void runTimers(long now) {
    thinking.runDue(now);
    dropUnsent(now - plan.timeout().toNanos(), Failure.NEVER_SENT, now);
  }

  /** Accounts for the requests that were due by the given time and have had no connection. */
  void dropUnsent(long dueBy, Failure failure, long now) {
    while (schedule != null && schedule.next() <= dueBy && books.admits(schedule.next())) {
      unsent.begin(mix.next(), schedule.take(), Clock.NEVER);
      unsent.failure = failure;
      unsent.ended = now;
      books.started(unsent.request, unsent.intended);
      books.ended(unsent);
    }
  }

  /** Every request that is meant to start before this time has been counted as started. */
  long startedUpTo(long now) {
    return schedule == null ? now : schedule.next();
  }

  long nextDue(long now) {
    long next = startedUpTo(now);
    if (!begun || !books.admits(next)) {
      return Clock.NEVER;
    }
    if (!free.isEmpty()) {
      return next;
    }
    return schedule == null ? thinking.nextDue() : next + plan.timeout().toNanos();
  }

  @Override
  public void settled(Connection connection) {
    opener.settled();
  }

  @Override
  public void ended(Connection connection) {
    books.ended(connection.exchange);
    rest(connection, connection.exchange.ended);
  }

  private void rest(Connection connection, long from) {
    connection.freeSince = from + think.toNanos();
    if (think.isPositive()) {
      requireNonNull(thinkers.get(connection)).set(from);
    } else {
      free.add(connection);
    }
  }
}
