package dev.threeply.generator;

import dev.threeply.generator.accounting.Failure;
import dev.threeply.generator.accounting.Outcomes;
import dev.threeply.generator.accounting.RunCounters;
import dev.threeply.generator.accounting.WindowTracker;
import dev.threeply.generator.plan.EncodedRequest;
import dev.threeply.generator.plan.Plan;
import dev.threeply.generator.transport.Clock;
import dev.threeply.generator.transport.Poller;
import dev.threeply.generator.transport.PollerAlarm;
import dev.threeply.generator.transport.SocketContext;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One generator thread, with its share of the connections. Other threads post tasks to its inbox.
 */
final class GeneratorLoop {
  private static final int STARTS_PER_TURN = 64;
  private static final long POLL_NANOS = 500_000;
  private static final long PAUSE_NANOS = 20_000;

  final ThreadShare share;
  final ConnectionOpener opener;
  final CompletableFuture<@Nullable Void> stopped = new CompletableFuture<>();

  private final SocketContext sockets;
  private final RunTotals totals;
  private final Dispatcher dispatcher;
  private final IdleClients idleClients;
  private final LoopWindows windows;
  private final PollerAlarm alarm;
  private final Queue<Runnable> inbox = new ConcurrentLinkedQueue<>();
  private final Consumer<Runnable> serve = this::serve;
  private final boolean polls;
  private boolean running = true;

  GeneratorLoop(
      Plan plan,
      ThreadShare share,
      SocketContext sockets,
      List<EncodedRequest> requests,
      RunTotals totals) {

    this.share = share;
    this.sockets = sockets;
    this.totals = totals;
    this.polls = plan.has(Plan.Option.POLL);
    RequestMix mix = new RequestMix(requests);
    opener = new ConnectionOpener(share);
    dispatcher = new Dispatcher(plan, share, mix, totals, opener);
    idleClients = new IdleClients(opener);
    windows = new LoopWindows(plan, totals, dispatcher, idleClients);
    alarm = new PollerAlarm(sockets.poller());
    for (long i = share.of(plan.clients().idle()); i > 0; i--) {
      idleClients.add(new ClientConnection(plan, sockets, mix.first(), idleClients));
    }
    for (long i = share.of(plan.clients().connections()); i > 0; i--) {
      dispatcher.add(new ClientConnection(plan, sockets, mix.first(), dispatcher));
    }
  }

  void start() {
    alarm.start();
    Thread.ofPlatform().name("load-" + share.index()).daemon().start(this::run);
  }

  private void run() {
    try (alarm;
        Poller _ = sockets.poller()) {
      loop();

    } catch (IOException | RuntimeException | Error e) {
      totals.trackers.forEach(tracker -> tracker.fail(e));
    } finally {
      running = false;
      opener.done.complete(null);
      stopped.complete(null);
      runInbox();
    }
  }

  private void loop() throws IOException {
    try {
      while (running) {
        long now = Clock.now();
        sockets.runTimers(now);
        opener.run(now);
        dispatcher.runTimers(now);
        dispatcher.start(STARTS_PER_TURN);
        updateWindows(Clock.now());
        serveReadySockets();
        runInbox();
      }
    } finally {
      connections().forEach(ClientConnection::close);
    }
  }

  private void serveReadySockets() throws IOException {
    long now = Clock.now();
    long nextRequest = dispatcher.nextDue(now);
    long due = Math.min(Math.min(sockets.nextDue(), opener.nextDue()), windows.nextDue());
    if (!running || Math.min(due, nextRequest) <= now) {
      sockets.poller().poll(0, serve);
    } else if (!polls || !poll(now, Math.min(Math.min(due, nextRequest), now + POLL_NANOS))) {
      alarm.set(nextRequest);
      sockets.poller().poll(Math.ceilDiv(due - now, 1_000_000), serve);
    }
  }

  /** Polls without sleeping, and tells whether there is work. The time isn't counted as work. */
  private boolean poll(long from, long until) throws IOException {
    long now = from;
    boolean found = false;
    while (now < until && inbox.isEmpty() && !found) {
      found = sockets.poller().poll(0, serve) > 0;
      now = found ? now : pause();
    }
    totals.polled(now - from);
    // Polling clears a wake-up, so the inbox must be checked once more.
    return found || !inbox.isEmpty() || until < from + POLL_NANOS;
  }

  /** Polling without a pause would fight the server for the poller's lock in the kernel. */
  private static long pause() {
    long until = Clock.now() + PAUSE_NANOS;
    while (Clock.now() < until) {
      Thread.onSpinWait();
    }
    return until;
  }

  private void serve(Runnable handler) {
    handler.run();
    dispatcher.startAfterRead();
  }

  private void updateWindows(long now) {
    windows.update(now);
    if (windows.isRunOver(now)) {
      sockets.runTimers(Clock.now());
      dispatcher.runTimers(Clock.now());
      connections().filter(connection -> !connection.isBusy()).forEach(ClientConnection::close);
      stopNow();
    }
  }

  /** Stops at once. Open windows end here, as interrupted. */
  void interrupt() {
    if (running) {
      long now = Clock.now();
      dispatcher.dropUnsent(now, Failure.UNFINISHED, now);
      totals.trackers.forEach(WindowTracker::interrupt);
      stopNow();
    }
  }

  private void stopNow() {
    windows.endAll(Clock.now());
    connections().forEach(connection -> connection.abort(Failure.UNFINISHED));
    windows.closeAll();
    running = false;
  }

  private Stream<ClientConnection> connections() {
    return Stream.concat(dispatcher.connections.stream(), idleClients.connections.stream());
  }

  void begin(Duration spread) {
    dispatcher.begin(Clock.now(), spread);
  }

  void open(WindowTracker tracker) {
    open(tracker, Clock.now());
  }

  private void open(WindowTracker tracker, long now) {
    windows.open(tracker, now);
    if (running) {
      dispatcher.begin(now, Duration.ZERO);
    } else {
      tracker.interrupt();
      stopNow();
    }
  }

  void openLast(WindowTracker tracker) {
    totals.last = tracker;
    open(tracker);
  }

  void openSlice(WindowTracker tracker) {
    long now = Clock.now();
    open(tracker, now);
    windows.replaceSlice(tracker, now);
  }

  void endSlices() {
    windows.replaceSlice(null, Clock.now());
  }

  void mix(List<EncodedRequest> requests) {
    dispatcher.mix(new RequestMix(requests));
  }

  RunCounters counters() {
    int open = (int) dispatcher.connections.stream().filter(ClientConnection::isOpen).count();
    Outcomes all = totals.counter.outcomes();
    return new RunCounters(
        all.started(), all.ok(), all.errors(), all.timeouts(), open, idleClients.held());
  }

  /** Runs the task on the loop's thread, or on the caller's once the loop has stopped. */
  void post(Runnable task) {
    inbox.add(task);
    sockets.poller().wakeUp();
    if (stopped.isDone()) {
      runInbox();
    }
  }

  private synchronized void runInbox() {
    for (Runnable task = inbox.poll(); task != null; task = inbox.poll()) {
      task.run();
    }
  }
}
