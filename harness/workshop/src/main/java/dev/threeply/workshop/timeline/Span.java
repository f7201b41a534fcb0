package dev.threeply.workshop.timeline;

/**
 * One stage of one request.
 *
 * @param request its place among the requests of the timeline
 * @param thread empty while no thread is with the request
 * @param from nanoseconds since the requests were sent
 */
public record Span(int request, Stage stage, String thread, boolean virtual, long from, long to) {
  public double millis() {
    return (to - from) / 1e6;
  }

  Span until(long end) {
    return new Span(request, stage, thread, virtual, from, end);
  }
}
