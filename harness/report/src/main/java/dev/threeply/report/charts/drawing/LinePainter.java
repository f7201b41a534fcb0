package dev.threeply.report.charts.drawing;

import static dev.threeply.report.charts.drawing.Canvas.MARGIN;

import dev.threeply.report.charts.drawing.Plot.Dot;
import dev.threeply.report.charts.drawing.Plot.Series;
import dev.threeply.report.charts.drawing.SeriesStyle.Dash;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Series over a quantity: a legend, two axes, lines, ranges and markers. */
final class LinePainter implements Painter {
  private static final double USUAL_HEIGHT = 270;
  private static final double BELOW_AXIS = 50;
  private static final int MOST_SERIES = 40;
  private static final int MOST_MARKERS = 14;
  private static final int MOST_DOTS = 1000;

  private final Plot.Lines plot;
  private final List<Series> series;
  private final Scale xs;
  private final Scale ys;
  private final List<Position> marked = new ArrayList<>();

  /** The plotting area, by its bottom left and top right corners. */
  private record Area(Position origin, Position far, Scale xs, Scale ys) {
    Position at(double x, double y) {
      return new Position(
          origin.x() + xs.share(x) * (far.x() - origin.x()),
          origin.y() + ys.share(y) * (far.y() - origin.y()));
    }
  }

  LinePainter(Plot.Lines plot) {
    this.plot = plot;
    this.series = plot.series().stream().filter(s -> !s.dots().isEmpty()).toList();
    List<Dot> dots = series.stream().flatMap(s -> s.dots().stream()).toList();
    this.xs = Scale.atLevels(plot.x(), dots.stream().map(Dot::x).toList());
    this.ys =
        Scale.rounded(
            plot.y(), dots.stream().flatMap(d -> Stream.of(d.y().low(), d.y().high())).toList());
  }

  @Override
  public void paint(Canvas canvas, double bottom) {
    List<Series> shown = series.stream().limit(MOST_SERIES).toList();
    legend(canvas, shown);
    if (shown.size() < series.size()) {
      canvas.paragraph(
          "The first %d of %d series".formatted(shown.size(), series.size()), TextStyle.WARNING);
    }
    canvas.paragraph(plot.y().title(), TextStyle.TICK);
    canvas.advance(12);
    double height =
        Double.isNaN(bottom) ? USUAL_HEIGHT : Math.max(60, bottom - BELOW_AXIS - canvas.top());
    double labels =
        ys.ticks().stream().mapToDouble(t -> TextStyle.TICK.width(t.label())).max().orElse(0);
    Position origin = new Position(MARGIN + labels + 8, canvas.top() + height);
    Area area = new Area(origin, new Position(canvas.right() - 16, canvas.top()), xs, ys);
    grid(canvas, area);
    events(canvas, area);
    shown.forEach(one -> line(canvas, area, one));
    IntStream.range(0, shown.size()).forEach(i -> markers(canvas, area, shown.get(i), i));
    canvas.advance(height + BELOW_AXIS);
  }

  private static void legend(Canvas canvas, List<Series> shown) {
    Set<String> named = new HashSet<>();
    // It takes a longer sample to tell one kind of dashes from another.
    double sample = shown.stream().anyMatch(one -> one.style().dash() == Dash.DASH_DOT) ? 52 : 30;
    double x = MARGIN;
    for (Series one : shown.stream().filter(s -> named.add(s.name())).toList()) {
      String name = TextStyle.LABEL.fit(one.name(), canvas.right() - MARGIN - sample - 6);
      double width = sample + 6 + TextStyle.LABEL.width(name);
      if (x > MARGIN && x + width > canvas.right()) {
        x = MARGIN;
        canvas.advance(21);
      }
      Position left = new Position(x, canvas.top() + 10);
      canvas.add(stroke(List.of(left, left.plus(sample, 0)), one.style()));
      canvas.marker(left.plus(sample / 2, 0), one.style(), one.style().colour());
      canvas.text(left.plus(sample + 6, 0), name, TextStyle.LABEL, Canvas.LEFT);
      x += width + 16;
    }
    canvas.advance(30);
  }

  private void grid(Canvas canvas, Area area) {
    for (Scale.Tick tick : ys.ticks()) {
      Position left = area.at(xs.low(), tick.value());
      canvas.rule(left, area.at(xs.high(), tick.value()), Canvas.GRID);
      canvas.text(left.plus(-8, 0), tick.label(), TextStyle.TICK, Canvas.RIGHT);
    }
    double taken = 0;
    for (Scale.Tick tick : xs.ticks()) {
      Position foot = area.at(tick.value(), ys.low());
      double half = TextStyle.TICK.width(tick.label()) / 2;
      canvas.rule(foot, foot.plus(0, 5), Canvas.AXIS);
      if (foot.x() - half > taken) {
        canvas.text(foot.plus(0, 17), tick.label(), TextStyle.TICK, Canvas.CENTRE);
        taken = foot.x() + half + 6;
      }
    }
    canvas.rule(area.origin(), area.at(xs.high(), ys.low()), Canvas.AXIS);
    double width = area.far().x() - area.origin().x();
    String title = TextStyle.TICK.fit(plot.x().title(), width);
    canvas.text(area.origin().plus(width / 2, 39), title, TextStyle.TICK, Canvas.CENTRE);
  }

  private void events(Canvas canvas, Area area) {
    List<Plot.Event> events = plot.events();
    for (int i = 0; i < events.size(); i++) {
      Position head = area.at(events.get(i).x(), ys.high()).plus(0, -14);
      Position foot = area.at(events.get(i).x(), ys.low());
      canvas.add(new Mark.Line(List.of(head, foot), Canvas.AXIS, 1, Dash.DASHED));
      double end = i + 1 < events.size() ? area.at(events.get(i + 1).x(), 1).x() : canvas.right();
      String text = TextStyle.SMALL.fit(events.get(i).text(), end - head.x() - 8);
      canvas.text(head.plus(5, 5), text, TextStyle.SMALL, Canvas.LEFT);
    }
  }

  private static void line(Canvas canvas, Area area, Series one) {
    List<Position> points =
        thinned(one.dots()).stream().map(d -> area.at(d.x(), d.y().median())).toList();
    boolean isLoneBound = points.size() == 1 && one.style().marker() == Marker.NONE;
    Position first = points.getFirst();
    canvas.add(
        stroke(isLoneBound ? List.of(first.plus(-14, 0), first.plus(14, 0)) : points, one.style()));
  }

  /** A long series has a marker only now and then, at other places than its neighbours' markers. */
  private void markers(Canvas canvas, Area area, Series one, int index) {
    SeriesStyle style = one.style();
    List<Dot> dots = one.dots();
    int every = dots.size() <= MOST_MARKERS ? 1 : Math.ceilDiv(dots.size(), MOST_MARKERS / 2);
    for (int i = index * Math.ceilDiv(every, 5) % every; i < dots.size(); i += every) {
      Dot dot = dots.get(i);
      Position low = area.at(dot.x(), dot.y().low());
      Position high = area.at(dot.x(), dot.y().high());
      if (every == 1 && low.y() - high.y() > 8) {
        canvas.rule(low, high, style.colour());
        canvas.rule(low.plus(-4, 0), low.plus(4, 0), style.colour());
        canvas.rule(high.plus(-4, 0), high.plus(4, 0), style.colour());
      }
      String fill = dot.flagged() ? Canvas.WHITE : style.colour();
      if (style.marker() != Marker.NONE) {
        canvas.marker(inView(area.at(dot.x(), dot.y().median())), style, fill);
      }
    }
  }

  /** A marker that would hide another steps aside, to the right and the left in turn. */
  private Position inView(Position place) {
    long covered = marked.stream().filter(other -> other.distanceTo(place) < 5).count();
    marked.add(place);
    long steps = Math.min(2, (covered + 1) / 2);
    return place.plus(7.0 * (covered % 2 == 0 ? -steps : steps), 0);
  }

  /** Keeps the lowest and highest dot of each stretch, so that no spike is lost. */
  private static List<Dot> thinned(List<Dot> dots) {
    if (dots.size() <= MOST_DOTS) {
      return dots;
    }
    int stretch = Math.ceilDiv(dots.size(), MOST_DOTS / 2);
    Comparator<Dot> byHeight = Comparator.comparingDouble(dot -> dot.y().median());
    return dots.stream()
        .gather(Gatherers.windowFixed(stretch))
        .flatMap(
            part -> Stream.of(Collections.min(part, byHeight), Collections.max(part, byHeight)))
        .sorted(Comparator.comparingDouble(Dot::x))
        .toList();
  }

  private static Mark stroke(List<Position> points, SeriesStyle style) {
    return new Mark.Line(points, style.colour(), 2.4, style.dash());
  }
}
