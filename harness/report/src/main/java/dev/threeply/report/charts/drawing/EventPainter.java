package dev.threeply.report.charts.drawing;

import dev.threeply.report.charts.drawing.Plot.Event;
import dev.threeply.report.charts.drawing.SeriesStyle.Dash;
import dev.threeply.report.model.NumberText;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Marks each event with a vertical line. Where their texts don't fit beside the lines, the events
 * get letters, and a key goes under the chart. Numbers could be taken for those of variants.
 */
record EventPainter(List<Event> events, PlotArea area, Axis x) {
  private static final int MOST_KEY_LINES = 80;

  void paintLines(Canvas canvas) {
    boolean isLettered = needsKey(canvas);
    double taken = 0;
    for (int i = 0; i < events.size(); i++) {
      Event event = events.get(i);
      Position foot = area.foot(event.x());
      Position head = new Position(foot.x(), area.far().y() - 16);
      canvas.layer(
          Map.of("tip", x.describe(event.x()) + "\n" + event.text()),
          () -> {
            canvas.add(new Mark.Line(List.of(head, foot), Canvas.AXIS, 1, Dash.DASHED));
            canvas.add(new Mark.HitArea(head.plus(-4, -4), head.plus(16, 14)));
          });
      String text = isLettered ? letters(i) : event.text();
      if (head.x() > taken) {
        canvas.text(head.plus(3, 5), text, TextStyle.SMALL, Canvas.LEFT);
        taken = head.x() + 3 + TextStyle.SMALL.width(text);
      }
    }
  }

  void paintKey(Canvas canvas) {
    if (needsKey(canvas)) {
      String key =
          IntStream.range(0, events.size())
              .mapToObj(this::keyEntry)
              .collect(Collectors.joining(" · "));
      canvas.advance(6);
      canvas.paragraph(key, TextStyle.SMALL, MOST_KEY_LINES);
    }
  }

  /** Its spaces don't break, so that a line of the key ends between two events. */
  private String keyEntry(int index) {
    Event event = events.get(index);
    String entry =
        "%s: %s (%s %s)"
            .formatted(letters(index), event.text(), NumberText.exact(event.x()), x.unit());
    return entry.length() < 45 ? entry.replace(' ', '\u00a0') : entry;
  }

  /** A to Z, and then AA, AB and so on. */
  private static String letters(int index) {
    return (index < 26 ? "" : letters(index / 26 - 1)) + (char) ('A' + index % 26);
  }

  private boolean needsKey(Canvas canvas) {
    return IntStream.range(0, events.size())
        .anyMatch(
            i -> {
              double end =
                  i + 1 < events.size() ? area.across(events.get(i + 1).x()) : canvas.right();
              double room = end - area.across(events.get(i).x()) - 6;
              return TextStyle.SMALL.width(events.get(i).text()) > room;
            });
  }
}
