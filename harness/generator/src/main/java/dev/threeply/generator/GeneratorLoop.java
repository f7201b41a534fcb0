package dev.threeply.generator;

import dev.threeply.generator.accounting.Clock;
import dev.threeply.generator.accounting.Exchange;
import dev.threeply.generator.accounting.Failure;
import dev.threeply.generator.accounting.RunCounters;
import dev.threeply.generator.accounting.RunTotals;
import dev.threeply.generator.accounting.WindowTracker;
import dev.threeply.generator.plan.EncodedRequest;
import dev.threeply.generator.plan.Plan;
import dev.threeply.generator.plan.RequestMix;
import dev.threeply.generator.plan.ThreadShare;
import dev.threeply.generator.transport.SelectorAlarm;
import dev.threeply.generator.transport.SocketContext;
import java.io.IOException;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One generator thread, with its share of the connections. Other threads reach it by mail. */
final class GeneratorLoop {
  private static final int STARTS_A_TURN = 64;
  private static final long POLL_NANOS = 500_000;
  private static final long PAUSE_NANOS = 20_000;

  final ThreadShare share;
  final ConnectionOpener opener;
  final CompletableFuture<@Nullable Void> stopped = new CompletableFuture<>();

  private final Plan plan;
  private final SocketContext sockets;
  private final RunTotals books;
  private final Dispatcher traffic;
  private final IdleClients idlers;
  private final SelectorAlarm alarm;
  private final Queue<Runnable> mail = new ConcurrentLinkedQueue<>();
  private final Consumer<SelectionKey> serve = this::serve;
  private final boolean polls;
  private boolean running = true;

  GeneratorLoop(
      Plan plan,
      ThreadShare share,
      SocketContext sockets,
      List<EncodedRequest> requests,
      RunTotals books) {
    this.plan = plan;
    this.share = share;
    this.sockets = sockets;
    this.books = books;
    this.polls = plan.has(Plan.Option.POLL);
    RequestMix mix = new RequestMix(requests);
    opener = new ConnectionOpener(share);
    traffic = new Dispatcher(plan, share, mix, books, opener);
    idlers = new IdleClients(opener);
    alarm = new SelectorAlarm(sockets.selector());
    for (long i = share.of(plan.clients().idle()); i > 0; i--) {
      idlers.add(new ClientConnection(plan, sockets, mix.first(), idlers));
    }
    for (long i = share.of(plan.clients().connections()); i > 0; i--) {
      traffic.add(new ClientConnection(plan, sockets, mix.first(), traffic));
    }
  }

  void start() {
    alarm.start();
    Thread.ofPlatform().name("load-" + share.index()).daemon().start(this::run);
  }

  private void run() {
    try (alarm;
        Selector _ = sockets.selector()) {
      while (running) {
        long now = Clock.now();
        sockets.runTimers(now);
        opener.run(now);
        traffic.runTimers(now);
        traffic.start(STARTS_A_TURN);
        tendWindows(Clock.now());
        serveReadySockets();
        readMail();
      }
    } catch (IOException | RuntimeException | Error e) {
      books.ledgers().forEach(ledger -> ledger.closed.completeExceptionally(e));
      connections().forEach(ClientConnection::close);
    } finally {
      running = false;
      opener.done.complete(null);
      stopped.complete(null);
      readMail();
    }
  }

  private void serveReadySockets() throws IOException {
    long now = Clock.now();
    long nextRequest = traffic.nextDue(now);
    long due = Math.min(Math.min(sockets.nextDue(), opener.nextDue()), nextWindowEvent());
    if (!running || Math.min(due, nextRequest) <= now) {
      sockets.selector().selectNow(serve);
    } else if (!polls || !poll(now, Math.min(Math.min(due, nextRequest), now + POLL_NANOS))) {
      alarm.set(nextRequest);
      sockets.selector().select(serve, Math.ceilDiv(due - now, 1_000_000));
    }
  }

  /** Tells whether there is something to do by now. Time spent finding nothing is not work. */
  private boolean poll(long from, long until) throws IOException {
    long now = from;
    boolean found = false;
    while (now < until && mail.isEmpty() && !found) {
      found = sockets.selector().selectNow(serve) > 0;
      now = found ? now : pause();
    }
    books.polled(now - from);
    // selectNow clears a wakeup, so mail must be looked for once more.
    return found || !mail.isEmpty() || until < from + POLL_NANOS;
  }

  /** Polling without a pause would fight the server for the selector's lock in the kernel. */
  private static long pause() {
    long until = Clock.now() + PAUSE_NANOS;
    while (Clock.now() < until) {
      Thread.onSpinWait();
    }
    return until;
  }

  private void serve(SelectionKey key) {
    if (key.isValid()) {
      ((Runnable) key.attachment()).run();
      // Its own next request and one more, so that thousands of waiting ones soon get going.
      traffic.start(2);
    }
  }

  private void tendWindows(long now) {
    for (int i = books.ledgers().size() - 1; i >= 0; i--) {
      WindowTracker ledger = books.ledgers().get(i);
      if (!ledger.ended.isDone() && ledger.isOver(now)) {
        end(ledger, now);
      }
      if (ledger.isSettled(traffic.startedUpTo(now))) {
        books.ledgers().remove(i).closed.complete(ledger);
      }
    }
    WindowTracker last = books.last();
    if (last != null && last.ended.isDone() && (last.closed.isDone() || now >= giveUpTime(last))) {
      finish();
    }
  }

  private void end(WindowTracker ledger, long now) {
    ledger.end(now, traffic.startedUpTo(now));
    ledger.idle = idlers.held();
    List<Exchange> stalled =
        traffic.connections.stream()
            .filter(
                connection -> connection.isBusy() && connection.exchange.intended < ledger.from())
            .map(connection -> connection.exchange)
            .toList();
    ledger.stalled = stalled.size();
    if (ledger.equals(books.last())) {
      ledger.adopt(stalled);
    }
  }

  private long giveUpTime(WindowTracker ledger) {
    return ledger.to() + plan.timeout().toNanos();
  }

  private long nextWindowEvent() {
    long next = Clock.NEVER;
    for (int i = 0; i < books.ledgers().size(); i++) {
      WindowTracker ledger = books.ledgers().get(i);
      if (!ledger.ended.isDone()) {
        next = Math.min(next, ledger.to());
      } else if (ledger.equals(books.last())) {
        next = Math.min(next, giveUpTime(ledger));
      }
    }
    return next;
  }

  /** The last window is over: its requests have had their time. */
  private void finish() {
    sockets.runTimers(Clock.now());
    traffic.runTimers(Clock.now());
    connections().filter(connection -> !connection.isBusy()).forEach(ClientConnection::close);
    closeBooks();
  }

  /** Stops at once. Open windows end here, as interrupted. */
  void interrupt() {
    if (running) {
      List<WindowTracker> open = List.copyOf(books.ledgers());
      long now = Clock.now();
      traffic.dropUnsent(now, Failure.UNFINISHED, now);
      open.forEach(ledger -> ledger.interrupted = true);
      closeBooks();
    }
  }

  private void closeBooks() {
    long now = Clock.now();
    books.ledgers().stream().filter(open -> !open.ended.isDone()).forEach(open -> end(open, now));
    connections().forEach(connection -> connection.abort(Failure.UNFINISHED));
    books.ledgers().forEach(ledger -> ledger.closed.complete(ledger));
    books.ledgers().clear();
    running = false;
  }

  private Stream<ClientConnection> connections() {
    return Stream.concat(traffic.connections.stream(), idlers.connections.stream());
  }

  void begin() {
    traffic.begin(Clock.now());
  }

  void open(WindowTracker ledger) {
    long now = Clock.now();
    ledger.open(now);
    books.ledgers().add(ledger);
    if (running) {
      traffic.begin(now);
    } else {
      ledger.interrupted = true;
      closeBooks();
    }
  }

  void openLast(WindowTracker ledger) {
    books.endWith(ledger);
    open(ledger);
  }

  void mix(List<EncodedRequest> requests) {
    traffic.mix(new RequestMix(requests));
  }

  RunCounters counters() {
    int open = (int) traffic.connections.stream().filter(ClientConnection::isOpen).count();
    return books.counters(open, idlers.held());
  }

  /** Runs the task on the loop's thread, or on the caller's once the loop has stopped. */
  void post(Runnable task) {
    mail.add(task);
    sockets.selector().wakeup();
    if (stopped.isDone()) {
      readMail();
    }
  }

  private synchronized void readMail() {
    for (Runnable task = mail.poll(); task != null; task = mail.poll()) {
      task.run();
    }
  }
}
