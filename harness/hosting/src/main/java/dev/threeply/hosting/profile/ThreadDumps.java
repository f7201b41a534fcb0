package dev.threeply.hosting.profile;

import static java.util.Comparator.comparingDouble;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.threeply.hosting.profile.ProfileSummary.PoolUse;
import dev.threeply.hosting.profile.ProfileSummary.Wait;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Counts the threads in the JDK's JSON thread dumps, by what they wait for and by their pools. */
final class ThreadDumps {
  private static final ObjectMapper JSON = new ObjectMapper();

  private static final Pattern IDLE_CALL =
      Pattern.compile(
          "(java|sun)\\..*((Queue|Deque)\\.take\\w*|Socket\\w*\\.accept|SelectorImpl\\.select)");

  private record Place(WaitKind kind, StackFrame frame) {}

  private record PinnedPlace(ProfileSummary.PinCause cause, @Nullable StackFrame frame) {}

  private final OwnCode ownCode;
  private final Map<String, StackFrame> parsedFrames = new HashMap<>();
  private final Map<Place, Integer> waiting = new LinkedHashMap<>();
  private final Map<String, Integer> poolThreads = new LinkedHashMap<>();
  private final Map<String, Integer> busyPoolThreads = new HashMap<>();
  private final Map<PinnedPlace, Integer> pinned = new LinkedHashMap<>();
  private final CpuSamples running;
  private int awaitingCarrier;
  private int dumps;

  ThreadDumps(OwnCode ownCode) {
    this.ownCode = ownCode;
    running = new CpuSamples(ownCode);
  }

  /** Reads one thread at a time, since a dump of many virtual threads is large. */
  void add(Path dump) throws IOException {
    try (JsonParser parser = JSON.createParser(dump.toFile())) {
      while (parser.nextToken() != null) {
        if (parser.currentToken() == JsonToken.START_ARRAY
            && "threads".equals(parser.currentName())) {
          while (parser.nextToken() == JsonToken.START_OBJECT) {
            addThread(JSON.readTree(parser));
          }
        }
      }
    }
    dumps++;
  }

  int count() {
    return dumps;
  }

  List<Wait> waits() {
    double all = waiting.values().stream().mapToInt(Integer::intValue).sum();
    return waiting.entrySet().stream()
        .map(
            place ->
                new Wait(
                    place.getKey().kind(),
                    place.getKey().frame(),
                    mean(place.getValue()),
                    place.getValue() / all))
        .sorted(comparingDouble(Wait::threads).reversed())
        .toList();
  }

  List<PoolUse> pools() {
    return poolThreads.entrySet().stream()
        .map(
            pool ->
                new PoolUse(
                    pool.getKey(),
                    mean(pool.getValue()),
                    mean(busyPoolThreads.getOrDefault(pool.getKey(), 0))))
        .sorted(comparingDouble(PoolUse::busy).reversed())
        .toList();
  }

  /** How many threads were found running with the user's code on their stacks. */
  int cpuSamples() {
    return running.count();
  }

  List<ProfileSummary.CpuMethod> methods() {
    return running.methods();
  }

  /** Each count is the number of times that a dump showed it. Dumps don't tell for how long. */
  List<ProfileSummary.Pinned> pinned() {
    return pinned.entrySet().stream()
        .map(
            place ->
                new ProfileSummary.Pinned(
                    place.getKey().cause(), "", place.getKey().frame(), place.getValue(), 0))
        .sorted(comparingDouble(ProfileSummary.Pinned::count).reversed())
        .toList();
  }

  double awaitingCarrier() {
    return mean(awaitingCarrier);
  }

  private void addThread(JsonNode thread) throws IOException {
    if (!thread.has("state")) {
      throw new IOException(
          "its thread dumps don't say which threads wait: run it on JDK 25 or later");
    }
    Thread.State state = Thread.State.valueOf(thread.path("state").asText());
    String name = thread.path("name").asText();
    List<StackFrame> stack =
        thread
            .path("stack")
            .valueStream()
            .map(frame -> parsedFrames.computeIfAbsent(frame.asText(), StackFrame::parse))
            .toList();
    boolean needsCarrier =
        thread.has("virtual") && state == Thread.State.RUNNABLE && !thread.has("carrier");
    if (needsCarrier) {
      awaitingCarrier++;
    }
    if (hasPoolMethod(stack, "runWorker")) {
      String pool = name.replaceFirst("\\d+$", "");
      poolThreads.merge(pool, 1, Integer::sum);
      busyPoolThreads.merge(pool, hasPoolMethod(stack, "getTask") ? 0 : 1, Integer::sum);
    }
    OptionalInt own = ownCode.innermostIn(stack);
    if (thread.has("carrier") && isParkedOnCarrier(stack)) {
      // Since JDK 24, a native frame is the only cause that the stack may not show.
      var cause = RecordedEvents.cause(stack, "Native");
      pinned.merge(
          new PinnedPlace(cause, own.isPresent() ? stack.get(own.getAsInt()) : null),
          1,
          Integer::sum);
    }
    if (own.isPresent()) {
      List<StackFrame> called = stack.subList(0, own.getAsInt());
      if (!isIdle(name, called)) {
        WaitKind kind = needsCarrier ? WaitKind.CARRIER : WaitKind.of(state, called);
        waiting.merge(new Place(kind, stack.get(own.getAsInt())), 1, Integer::sum);
        if (kind == WaitKind.CPU) {
          running.add(stack);
        }
      }
    }
  }

  private static boolean isParkedOnCarrier(List<StackFrame> stack) {
    return stack.stream().anyMatch(frame -> frame.method().equals("parkOnCarrierThread"));
  }

  /** The main thread, and one whose own loop waits for a task or a client, serve no request. */
  private static boolean isIdle(String threadName, List<StackFrame> called) {
    return threadName.equals("main")
        || (!called.isEmpty() && IDLE_CALL.matcher(called.getLast().qualifiedMethod()).matches());
  }

  /** Tomcat has a copy of the JDK's class, with the same names in a package of its own. */
  private static boolean hasPoolMethod(List<StackFrame> stack, String method) {
    return stack.stream()
        .anyMatch(
            frame ->
                frame.method().equals(method) && frame.className().endsWith(".ThreadPoolExecutor"));
  }

  private double mean(int total) {
    return dumps == 0 ? 0 : (double) total / dumps;
  }
}
