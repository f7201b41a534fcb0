package dev.threeply.report.charts.drawing;

import static dev.threeply.report.charts.drawing.Canvas.MARGIN;

import dev.threeply.report.charts.drawing.Plot.Bar;
import dev.threeply.report.charts.drawing.Plot.Group;
import dev.threeply.report.charts.drawing.SeriesStyle.Dash;
import dev.threeply.report.model.NumberText;
import dev.threeply.report.model.Spread;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** Horizontal bars from zero, each with its name and figure beside it, so none needs a legend. */
final class BarPainter implements Painter {
  private static final int MOST_BARS = 120;

  private final String unit;
  private final List<Group> groups = new ArrayList<>();
  private final List<Bar> bars;
  private final long leftOut;

  /** Where zero lies, how many points a unit takes, and how tall a row is. */
  private record Ruler(double zero, double perUnit, double pitch) {
    double at(double value) {
      return zero + Math.max(0, value) * perUnit;
    }
  }

  BarPainter(Plot.Bars plot) {
    unit = plot.unit();
    int room = MOST_BARS;
    for (Group group : plot.groups()) {
      List<Bar> shown = group.bars().stream().limit(room).toList();
      room -= shown.size();
      if (!shown.isEmpty()) {
        groups.add(new Group(group.name(), shown));
      }
    }
    bars = groups.stream().flatMap(group -> group.bars().stream()).toList();
    leftOut = plot.groups().stream().mapToLong(group -> group.bars().size()).sum() - bars.size();
  }

  @Override
  public void paint(Canvas canvas, double bottom) {
    Ruler ruler = ruler(canvas, bottom);
    for (Group group : groups) {
      if (!group.name().isEmpty()) {
        String name = TextStyle.STRONG.fit(group.name(), canvas.right() - MARGIN);
        canvas.text(
            new Position(MARGIN, canvas.top() + ruler.pitch() * 0.6),
            name,
            TextStyle.STRONG,
            Canvas.LEFT);
        canvas.advance(ruler.pitch());
      }
      Position head = new Position(ruler.zero(), canvas.top());
      group.bars().forEach(bar -> row(canvas, ruler, bar));
      canvas.rule(head, new Position(ruler.zero(), canvas.top()), Canvas.AXIS);
    }
    if (leftOut > 0) {
      canvas.paragraph(leftOut + " more bars are left out", TextStyle.WARNING);
    }
  }

  private Ruler ruler(Canvas canvas, double bottom) {
    double room = canvas.right() - MARGIN;
    double names = widest(bar -> TextStyle.LABEL.width(bar.name()));
    double zero = MARGIN + Math.min(names + 30, room * 0.48);
    double labels = widest(this::labelWidth);
    double length = canvas.right() - zero - Math.min(labels + 20, (canvas.right() - zero) * 0.55);
    double most = widest(BarPainter::reach);
    long rows = bars.size() + groups.stream().filter(group -> !group.name().isEmpty()).count();
    double usual = rows > 8 ? 27 : 38;
    double pitch = Double.isNaN(bottom) ? usual : Math.max(18, (bottom - canvas.top()) / rows);
    return new Ruler(zero, most > 0 ? length / most : 0, pitch);
  }

  private void row(Canvas canvas, Ruler ruler, Bar bar) {
    double y = canvas.top() + ruler.pitch() / 2;
    canvas.marker(new Position(MARGIN + 7, y), bar.style(), bar.style().colour());
    String name = TextStyle.LABEL.fit(bar.name(), ruler.zero() - MARGIN - 28);
    canvas.text(new Position(MARGIN + 21, y), name, TextStyle.LABEL, Canvas.LEFT);
    if (bar.value().exists()) {
      body(canvas, ruler, bar, y);
    }
    double end = ruler.at(bar.value().exists() ? bar.value().high() : 0);
    boolean fitsBeforeBound = end + labelWidth(bar) + 20 < ruler.at(reach(bar));
    Position label = new Position((fitsBeforeBound ? end : ruler.at(reach(bar))) + 8, y);
    canvas.text(label, figure(bar), TextStyle.STRONG, Canvas.LEFT);
    Position flags =
        label.plus(bar.value().exists() ? TextStyle.STRONG.width(figure(bar)) + 6 : 0, 0);
    String fitting = TextStyle.WARNING.fit(bar.flags(), canvas.right() - flags.x());
    canvas.text(flags, fitting, TextStyle.WARNING, Canvas.LEFT);
    canvas.advance(ruler.pitch());
  }

  private static void body(Canvas canvas, Ruler ruler, Bar bar, double y) {
    SeriesStyle style = bar.style();
    Spread value = bar.value();
    double half = Math.min(ruler.pitch() * 0.32, 22);
    String fill = bar.flags().isEmpty() ? style.colour() : style.tint();
    Position end = new Position(ruler.at(value.median()), y + half);
    canvas.box(new Position(ruler.zero(), y - half), end, fill, style.colour());
    Position low = new Position(ruler.at(value.low()), y);
    Position high = new Position(ruler.at(value.high()), y);
    if (high.x() - low.x() > 2) {
      canvas.rule(low, high, Canvas.INK);
      canvas.rule(low.plus(0, -4), low.plus(0, 4), Canvas.INK);
      canvas.rule(high.plus(0, -4), high.plus(0, 4), Canvas.INK);
    }
    if (!Double.isNaN(bar.bound())) {
      Position bound = new Position(ruler.at(bar.bound()), y);
      List<Position> tick = List.of(bound.plus(0, -half - 3), bound.plus(0, half + 3));
      canvas.add(new Mark.Line(tick, SeriesStyle.THEORY.colour(), 2.4, Dash.DOTTED));
    }
  }

  private double labelWidth(Bar bar) {
    return TextStyle.STRONG.width(figure(bar)) + TextStyle.WARNING.width(bar.flags());
  }

  private String figure(Bar bar) {
    return bar.value().exists() ? (NumberText.of(bar.value().median()) + " " + unit).strip() : "";
  }

  private static double reach(Bar bar) {
    double bound = Double.isNaN(bar.bound()) ? 0 : bar.bound();
    return bar.value().exists() ? Math.max(bar.value().high(), bound) : 0;
  }

  private double widest(ToDoubleFunction<Bar> width) {
    return bars.stream().mapToDouble(width).max().orElse(0);
  }
}
