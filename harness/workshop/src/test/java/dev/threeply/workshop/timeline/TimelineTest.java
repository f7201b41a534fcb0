package dev.threeply.workshop.timeline;

import static dev.threeply.api.Activity.BLOCKING_CODE;
import static dev.threeply.api.Activity.FINISH;
import static dev.threeply.api.Activity.FORMAT;
import static dev.threeply.api.Activity.LEAVE;
import static dev.threeply.api.Activity.PARSE;
import static dev.threeply.api.Activity.PROCESS;
import static dev.threeply.api.Activity.QUEUE;
import static dev.threeply.api.Activity.READ_REQUEST;
import static dev.threeply.api.Activity.SEND_RESPONSE;
import static dev.threeply.api.Activity.WAIT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.threeply.api.Activity;
import dev.threeply.report.charts.drawing.Plot;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class TimelineTest {
  private static final Thread FIRST = Thread.ofPlatform().name("first").unstarted(() -> {});
  private static final Thread SECOND = Thread.ofPlatform().name("second").unstarted(() -> {});
  private final List<Mark> marks = new ArrayList<>();

  private void mark(Thread thread, Activity... activities) {
    for (Activity activity : activities) {
      marks.add(new Mark(0, activity, thread, 1_000L * marks.size()));
    }
  }

  private String drawn() {
    return Layout.of(new Timeline(List.of("r"), Spans.of(marks, 0))).text();
  }

  @Test
  void aPlatformThreadIsHeldWhileItWaits() {
    mark(FIRST, WAIT, READ_REQUEST, PARSE, QUEUE);
    mark(SECOND, PROCESS, WAIT, PROCESS, FORMAT, SEND_RESPONSE, PROCESS, FINISH, LEAVE);

    assertThat(drawn().lines())
        .containsExactly("A r     12q3=678", "first   AA", "second     A=AAA");
  }

  @Test
  void aLoopLeavesAndAWorkerTakesTheBlockingCode() {
    mark(FIRST, READ_REQUEST, PROCESS, QUEUE);
    mark(SECOND, BLOCKING_CODE, LEAVE);
    mark(FIRST, PROCESS, FINISH);

    assertThat(drawn().lines()).containsExactly("A r     13q#.6", "first   AA   A", "second     #");
  }

  @Test
  void aReadThatFindsNoAnswerYetIsNotDrawnAsReadingIt() {
    mark(FIRST, READ_REQUEST, Activity.SEND_TO_BACKEND, Activity.READ_FROM_BACKEND, LEAVE);
    mark(FIRST, Activity.READ_FROM_BACKEND, PROCESS, FINISH);

    assertThat(drawn()).startsWith("A r    14.56");
  }

  @Test
  void theTimeBeforeARequestIsReadIsDrawnAndHoldsNoThread() {
    mark(FIRST, READ_REQUEST, PROCESS, FINISH);
    var timeline = new Timeline(List.of("r"), Spans.of(marks, -334_000_000));

    assertThat(timeline.spans().getFirst())
        .isEqualTo(new Span(0, Stage.UNREAD, "", false, 0, 334_000_000));
    assertThat(Layout.of(timeline).text()).matches("A r +~+13\nfirst +AA");
  }

  @Test
  void blockingCodeIsGreyOnAPlatformThreadAndWhiteOnAVirtualOne() {
    mark(FIRST, READ_REQUEST, BLOCKING_CODE, LEAVE);
    mark(Thread.ofVirtual().name("v").unstarted(() -> {}), BLOCKING_CODE, WAIT, FINISH);

    var plot = (Plot.Lanes) Layout.of(new Timeline(List.of("r"), Spans.of(marks, 0))).plot();

    assertThat(plot.lanes().getFirst().blocks())
        .extracting(block -> block.label() + " " + block.fill())
        .contains("# #b9bec5", "+ #ffffff", "- #ffffff");
  }

  @Test
  void aCarrierIsDrawnOnlyWhereOneMustHaveRun() {
    mark(
        Thread.ofVirtual().name("v").unstarted(() -> {}),
        READ_REQUEST,
        WAIT,
        BLOCKING_CODE,
        PROCESS,
        FINISH);

    assertThat(drawn().lines())
        .containsExactly(
            "A r               1-+6", "virtual thread A  A-+A", "a carrier         A  A");
  }
}
