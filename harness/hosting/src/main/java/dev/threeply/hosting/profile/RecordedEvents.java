package dev.threeply.hosting.profile;

import static java.util.Comparator.comparingDouble;
import static java.util.stream.Collectors.groupingBy;

import dev.threeply.hosting.profile.ProfileSummary.CpuMethod;
import dev.threeply.hosting.profile.ProfileSummary.PinCause;
import dev.threeply.hosting.profile.ProfileSummary.Pinned;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedStackTrace;
import jdk.jfr.consumer.RecordingFile;
import org.jspecify.annotations.Nullable;

/** Adds up the CPU samples and the pinned virtual threads in a Flight Recorder file. */
final class RecordedEvents {
  static final String CPU_SAMPLE = "jdk.ExecutionSample";
  static final String PINNED = "jdk.VirtualThreadPinned";

  private static final int MOST_METHODS = 20;
  private static final Pattern JDK = Pattern.compile("(java|javax|jdk|sun|com\\.sun)\\.");
  private static final Pattern JDK_NETWORKING =
      Pattern.compile("(java\\.net|jdk\\.internal\\.net|sun\\.net|sun\\.nio\\.ch)\\.");

  /** {@code isOwnWork} is false where a library or the network was running for the user's frame. */
  private record CpuSample(StackFrame frame, boolean isOwnWork) {}

  private record PinSite(PinCause cause, String reason, @Nullable StackFrame frame) {}

  private final OwnCode ownCode;
  private final List<CpuSample> ownSamples = new ArrayList<>();
  private final Map<PinSite, DoubleSummaryStatistics> pinnedMillis = new LinkedHashMap<>();
  private int samples;

  RecordedEvents(Path recording, OwnCode ownCode) throws IOException {
    this.ownCode = ownCode;
    try (var file = new RecordingFile(recording)) {
      while (file.hasMoreEvents()) {
        RecordedEvent event = file.readEvent();
        switch (event.getEventType().getName()) {
          case CPU_SAMPLE -> addSample(stackOf(event));
          case PINNED -> addPinned(event);
          default -> {}
        }
      }
    }
  }

  int samples() {
    return samples;
  }

  List<CpuMethod> methods() {
    return ownSamples.stream()
        .collect(groupingBy(sample -> sample.frame().qualifiedMethod()))
        .values()
        .stream()
        .map(this::method)
        .sorted(comparingDouble(CpuMethod::share).reversed())
        .limit(MOST_METHODS)
        .toList();
  }

  List<Pinned> pinned() {
    var pinned = new ArrayList<Pinned>();
    pinnedMillis.forEach(
        (site, millis) ->
            pinned.add(
                new Pinned(
                    site.cause(),
                    site.reason(),
                    site.frame(),
                    (int) millis.getCount(),
                    millis.getSum())));
    return pinned.stream().sorted(comparingDouble(Pinned::totalMillis).reversed()).toList();
  }

  private CpuMethod method(List<CpuSample> ofOneMethod) {
    Map<StackFrame, Long> byLine =
        ofOneMethod.stream().collect(groupingBy(CpuSample::frame, Collectors.counting()));
    StackFrame busiestLine =
        Collections.max(byLine.entrySet(), Map.Entry.comparingByValue()).getKey();
    double ownWork = (double) ofOneMethod.stream().filter(CpuSample::isOwnWork).count();
    return new CpuMethod(busiestLine, (double) ofOneMethod.size() / samples, ownWork / samples);
  }

  private void addSample(List<StackFrame> stack) {
    samples++;
    ownCode
        .innermostIn(stack)
        .ifPresent(
            own -> {
              boolean isOwnWork =
                  stack.subList(0, own).stream()
                      .allMatch(frame -> isIn(JDK, frame) && !isIn(JDK_NETWORKING, frame));
              ownSamples.add(new CpuSample(stack.get(own), isOwnWork));
            });
  }

  private void addPinned(RecordedEvent event) {
    List<StackFrame> stack = stackOf(event);
    String reason =
        event.hasField("pinnedReason") ? Objects.toString(event.getString("pinnedReason"), "") : "";
    OptionalInt own = ownCode.innermostIn(stack);
    StackFrame frame =
        own.isPresent()
            ? stack.get(own.getAsInt())
            : stack.stream().filter(one -> !isIn(JDK, one)).findFirst().orElse(null);
    pinnedMillis
        .computeIfAbsent(
            new PinSite(cause(stack, reason), reason, frame), _ -> new DoubleSummaryStatistics())
        .accept(event.getDuration().toNanos() / 1e6);
  }

  /** The JVM may give one reason for the first three causes, so the stack tells them apart. */
  private static PinCause cause(List<StackFrame> stack, String reason) {
    List<String> methods = stack.stream().map(StackFrame::method).toList();
    if (methods.contains("<clinit>") || reason.contains("initialization")) {
      return PinCause.CLASS_INITIALISER;
    }
    if (methods.contains("loadClass")) {
      return PinCause.CLASS_LOADING;
    }
    return reason.startsWith("Native") ? PinCause.NATIVE_FRAME : PinCause.OTHER;
  }

  private static boolean isIn(Pattern packages, StackFrame frame) {
    return packages.matcher(frame.className()).lookingAt();
  }

  private static List<StackFrame> stackOf(RecordedEvent event) {
    RecordedStackTrace trace = event.getStackTrace();
    return trace == null ? List.of() : trace.getFrames().stream().map(StackFrame::of).toList();
  }
}
