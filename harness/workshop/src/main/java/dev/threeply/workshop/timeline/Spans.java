package dev.threeply.workshop.timeline;

import dev.threeply.api.Activity;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Turns marks, which only say when something begins, into spans. */
final class Spans {
  private static final long SAME_READ_NANOS = 500_000;

  /** Every request takes a moment to reach the server. A shorter wait than this is not drawn. */
  private static final long SHORTEST_UNREAD_NANOS = 1_000_000;

  private Spans() {}

  /** {@code origin} is the {@link System#nanoTime} at which the requests were sent. */
  static List<Span> of(List<Mark> marks, long origin) {
    return marks.stream()
        .sorted(Comparator.comparingLong(mark -> mark.nanos() - origin))
        .collect(Collectors.groupingBy(Mark::request))
        .values()
        .stream()
        .flatMap(
            own ->
                withUnread(ofOneRequest(joinReads(withoutEarlyReads(duringRequest(own))), origin)))
        .sorted(Comparator.comparingLong(Span::from))
        .toList();
  }

  /** Adds the time between the sending of a request and its first span. */
  private static Stream<Span> withUnread(List<Span> spans) {
    Optional<Span> unread =
        spans.stream()
            .min(Comparator.comparingLong(Span::from))
            .filter(first -> first.from() >= SHORTEST_UNREAD_NANOS)
            .map(first -> new Span(first.request(), Stage.UNREAD, "", false, 0, first.from()));
    return Stream.concat(unread.stream(), spans.stream());
  }

  /** Drops the marks before the first read and after the response, when the connection is idle. */
  private static List<Mark> duringRequest(List<Mark> marks) {
    List<Activity> activities = marks.stream().map(Mark::activity).toList();
    int first = activities.indexOf(Activity.READ_REQUEST);
    int last = activities.indexOf(Activity.FINISH);
    return first < 0 || last < first ? List.of() : marks.subList(first, last + 1);
  }

  /** Drops the read that the loop tries just after sending, if it then has to wait after all. */
  private static List<Mark> withoutEarlyReads(List<Mark> marks) {
    List<Mark> kept = new ArrayList<>();
    boolean justSent = false;
    for (Mark mark : marks) {
      Activity activity = mark.activity();
      boolean leaves = activity == Activity.LEAVE;
      if (justSent && leaves && kept.getLast().activity() == Activity.READ_FROM_BACKEND) {
        kept.removeLast();
      }
      justSent = activity == Activity.SEND_TO_BACKEND || (justSent && !leaves);
      kept.add(mark);
    }
    return kept;
  }

  /** Joins backend reads that follow closely, since head and body mostly arrive together. */
  private static List<Mark> joinReads(List<Mark> marks) {
    List<Mark> kept = new ArrayList<>();
    int lastRead = -1;
    for (Mark mark : marks) {
      Activity activity = mark.activity();
      if (activity == Activity.READ_FROM_BACKEND) {
        if (lastRead >= 0 && mark.nanos() - kept.get(lastRead).nanos() < SAME_READ_NANOS) {
          kept.subList(lastRead + 1, kept.size()).clear();
        }
        lastRead = kept.size();
      } else if (activity != Activity.PROCESS && activity != Activity.WAIT) {
        lastRead = -1;
      }
      kept.add(mark);
    }
    return kept;
  }

  private static List<Span> ofOneRequest(List<Mark> marks, long origin) {
    List<Span> spans = new ArrayList<>();
    // The spans that have not ended, by thread. The empty key is for a wait with no thread.
    Map<Optional<Thread>, Span> open = new HashMap<>();
    boolean hasWaited = false;
    for (Mark mark : marks.subList(0, Math.max(0, marks.size() - 1))) {
      long now = mark.nanos() - origin;
      Thread thread = mark.thread();
      Stage stage = stageOf(mark, hasWaited);
      boolean leaves = stage == Stage.QUEUED || stage == Stage.NO_THREAD;
      Span before = open.get(Optional.of(thread));
      if (before == null ? leaves : continues(before.stage(), stage)) {
        continue;
      }
      hasWaited |= stage != Stage.QUEUED && !stage.isWork();
      for (Optional<Thread> ending : List.of(Optional.of(thread), Optional.<Thread>empty())) {
        Optional.ofNullable(open.remove(ending)).ifPresent(span -> spans.add(span.until(now)));
      }
      if (!leaves) {
        open.put(
            Optional.of(thread),
            new Span(mark.request(), stage, thread.getName(), thread.isVirtual(), now, now));
      } else if (open.isEmpty()) {
        open.put(Optional.empty(), new Span(mark.request(), stage, "", false, now, now));
      }
    }
    open.values().forEach(span -> spans.add(span.until(marks.getLast().nanos() - origin)));
    return spans;
  }

  /** Whether a span goes on. What an engine does just after a write counts as sending. */
  private static boolean continues(Stage before, Stage stage) {
    boolean afterWriting = before == Stage.SEND_TO_BACKEND || before == Stage.SEND_RESPONSE;
    return stage == before
        || (afterWriting && (stage == Stage.PROCESS || stage == Stage.PROCESS_ANSWER));
  }

  private static Stage stageOf(Mark mark, boolean hasWaited) {
    return switch (mark.activity()) {
      case READ_REQUEST -> Stage.READ_REQUEST;
      case PARSE -> Stage.PARSE;
      case PROCESS -> hasWaited ? Stage.PROCESS_ANSWER : Stage.PROCESS;
      case SEND_TO_BACKEND -> Stage.SEND_TO_BACKEND;
      case READ_FROM_BACKEND -> Stage.READ_FROM_BACKEND;
      case FORMAT -> Stage.FORMAT;
      case SEND_RESPONSE -> Stage.SEND_RESPONSE;
      case BLOCKING_CODE ->
          mark.thread().isVirtual() ? Stage.VIRTUAL_BLOCKING_CODE : Stage.BLOCKING_CODE;
      case WAIT -> mark.thread().isVirtual() ? Stage.PARKED : Stage.HELD;
      case QUEUE -> Stage.QUEUED;
      case LEAVE, FINISH -> Stage.NO_THREAD;
    };
  }
}
