package dev.threeply.report.charts.drawing;

import java.util.ArrayList;
import java.util.List;

/** The kinds of lettering. Widths are estimates for Arial and its likes, so no font is needed. */
enum TextStyle {
  TITLE(20, 700, "#16191d"),
  SUBTITLE(15, 400, "#4a515a"),
  STRONG(15, 700, "#16191d"),
  LABEL(15, 400, "#16191d"),
  TICK(14, 400, "#4a515a"),
  NAME(13, 700, "#16191d"),
  SMALL(13, 400, "#16191d"),
  WARNING(13, 400, "#8a4b00"),
  CAPTION(12, 400, "#5c636b");

  final int size;
  final int weight;
  final String colour;

  TextStyle(int size, int weight, String colour) {
    this.size = size;
    this.weight = weight;
    this.colour = colour;
  }

  double lineHeight() {
    return size * 1.35;
  }

  double width(String text) {
    return text.codePoints().mapToDouble(TextStyle::ems).sum()
        * size
        * (weight > 400 ? 1.09 : 1.02);
  }

  /** The text, cut short if it is wider than the room. */
  String fit(String text, double room) {
    if (width(text) <= room) {
      return text;
    }
    int letters = text.codePointCount(0, text.length());
    int end = text.offsetByCodePoints(0, Math.min(letters, 400));
    while (end > 0 && width(text.substring(0, end)) + size > room) {
      end = text.offsetByCodePoints(end, -1);
    }
    return text.substring(0, end) + "…";
  }

  /** The text in at most so many lines. */
  List<String> wrap(String text, double room, int most) {
    List<String> lines = new ArrayList<>();
    for (String word : text.splitWithDelimiters(" +", 400)) {
      boolean isFull = lines.isEmpty() || width(lines.getLast() + word) > room;
      if (isFull && !word.isBlank() && lines.size() < most) {
        lines.add(word);
      } else if (!lines.isEmpty()) {
        lines.add(lines.removeLast() + word);
      }
    }
    return lines.stream().map(line -> fit(line.strip(), room)).toList();
  }

  private static double ems(int letter) {
    if (" .,:;!|'/ijlftI".indexOf(letter) >= 0) {
      return 0.28;
    }
    if ("r-()".indexOf(letter) >= 0) {
      return 0.34;
    }
    if ("mwMW%@&…".indexOf(letter) >= 0) {
      return 0.88;
    }
    return letter >= 0x2e80 ? 1 : Character.isUpperCase(letter) ? 0.72 : 0.56;
  }
}
