package dev.threeply.report.charts.drawing;

import dev.threeply.report.charts.drawing.SeriesStyle.Dash;
import java.util.ArrayList;
import java.util.List;

/** Collects marks from the top of a chart downward. */
final class Canvas {
  static final double MARGIN = 20;
  static final double LEFT = 0;
  static final double CENTRE = 0.5;
  static final double RIGHT = 1;
  static final String WHITE = "#ffffff";
  static final String GRID = "#e3e6ea";
  static final String AXIS = "#7b828b";
  static final String INK = "#16191d";

  private static final double MARKER_SIZE = 4.6;
  private static final int MOST_LINES = 6;

  private final List<Mark> marks = new ArrayList<>();
  private final double width;
  private double top = 14;

  Canvas(double width) {
    this.width = width;
  }

  /** Where the free part begins. */
  double top() {
    return top;
  }

  double right() {
    return width - MARGIN;
  }

  void advance(double height) {
    top += height;
  }

  void add(Mark mark) {
    marks.add(mark);
  }

  void paragraph(String text, TextStyle type) {
    for (String line : type.wrap(text, right() - MARGIN, MOST_LINES)) {
      text(new Position(MARGIN, top + type.lineHeight() / 2), line, type, LEFT);
      advance(type.lineHeight());
    }
  }

  void caption(String text) {
    advance(8);
    paragraph(text, TextStyle.CAPTION);
    advance(12);
  }

  double captionHeight(String text) {
    int lines = TextStyle.CAPTION.wrap(text, right() - MARGIN, MOST_LINES).size();
    return 20 + lines * TextStyle.CAPTION.lineHeight();
  }

  /** Text whose middle is level with the place. */
  void text(Position place, String text, TextStyle type, double anchor) {
    if (!text.isEmpty()) {
      add(new Mark.Text(place.plus(0, type.size * 0.35), text, type, anchor));
    }
  }

  void rule(Position from, Position to, String colour) {
    add(new Mark.Line(List.of(from, to), colour, 1, Dash.SOLID));
  }

  void box(Position from, Position to, String fill, String outline) {
    List<Position> corners =
        List.of(from, new Position(to.x(), from.y()), to, new Position(from.x(), to.y()));
    add(new Mark.Shape(corners, fill, outline));
  }

  void marker(Position place, SeriesStyle style, String fill) {
    if (style.marker() != Marker.NONE) {
      add(new Mark.Shape(style.marker().around(place, MARKER_SIZE), fill, style.colour()));
    }
  }

  Picture picture(String title, double zoom) {
    return new Picture(title, new Position(width, top), zoom, marks);
  }
}
