package dev.threeply.report.charts.drawing;

import static dev.threeply.report.charts.drawing.Canvas.MARGIN;

import dev.threeply.report.charts.drawing.Plot.Series;
import dev.threeply.report.charts.drawing.SeriesStyle.Dash;
import java.util.List;
import java.util.Map;

/** A sample and a name for each series of a line chart. In a page, each entry is a switch. */
final class Legend {
  private static final double ROW_HEIGHT = 23;

  private Legend() {}

  /** Takes one series of each name. */
  static void paint(Canvas canvas, List<Series> entries) {
    // It takes a longer sample to tell one kind of dashes from another.
    double sample = entries.stream().anyMatch(one -> one.style().dash() == Dash.DASH_DOT) ? 52 : 28;
    List<String> names =
        TextStyle.LABEL.fitApart(
            entries.stream().map(Series::name).toList(), canvas.right() - MARGIN - sample - 6);
    double x = MARGIN;
    for (int i = 0; i < entries.size(); i++) {
      double width = sample + 6 + TextStyle.LABEL.width(names.get(i));
      if (x > MARGIN && x + width > canvas.right()) {
        x = MARGIN;
        canvas.advance(ROW_HEIGHT);
      }
      Position left = new Position(x, canvas.top() + 10);
      SeriesStyle style = entries.get(i).style();
      String name = names.get(i);
      canvas.layer(
          Map.of("legend", entries.get(i).name()),
          () -> {
            canvas.add(new Mark.HitArea(left.plus(-4, -11), left.plus(width + 4, 11)));
            canvas.stroke(List.of(left, left.plus(sample, 0)), style);
            canvas.marker(left.plus(sample / 2, 0), style, style.colour());
            canvas.text(left.plus(sample + 6, 0), name, TextStyle.LABEL, Canvas.LEFT);
          });
      x += width + 16;
    }
    canvas.advance(30);
  }
}
