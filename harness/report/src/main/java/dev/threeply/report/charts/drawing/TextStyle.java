package dev.threeply.report.charts.drawing;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The kinds of text. Widths are estimates for fonts like Arial, so layout needs no font. */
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

  /**
   * Names that fit the room and can still be told apart. Those that are too long lose the start
   * that they share, and then their middle. Any that are then alike get a number.
   */
  List<String> fitApart(List<String> names, double room) {
    List<String> tooLong = names.stream().filter(name -> width(name) > room).distinct().toList();
    int shared = tooLong.size() < 2 ? 0 : sharedStart(tooLong);
    Map<String, String> nameOfLabel = new HashMap<>();
    List<String> labels = new ArrayList<>();
    for (String name : names) {
      String rest = shared > 0 && width(name) > room ? "…" + name.substring(shared) : name;
      String label = fitEnds(rest, room);
      if (!nameOfLabel.computeIfAbsent(label, _ -> name).equals(name)) {
        label = fitEnds(rest + " (" + (labels.size() + 1) + ")", room);
      }
      labels.add(label);
    }
    return labels;
  }

  /** The text, with its middle cut out if it is wider than the room. */
  private String fitEnds(String text, double room) {
    if (width(text) <= room) {
      return text;
    }
    String reversedEnd = fit(new StringBuilder(text).reverse().toString(), room * 0.65);
    String end = new StringBuilder(reversedEnd).reverse().substring(1);
    return fit(text, room - width(end)) + end;
  }

  /** The length of the whole words with which all the names begin. */
  private static int sharedStart(List<String> names) {
    String first = names.getFirst();
    int same =
        names.stream()
            .mapToInt(name -> Arrays.mismatch(first.toCharArray(), name.toCharArray()))
            .filter(at -> at >= 0)
            .min()
            .orElse(0);
    while (same > 0 && " ./_-:,".indexOf(first.charAt(same - 1)) < 0) {
      same--;
    }
    return same;
  }

  /** The text in at most so many lines. */
  List<String> wrap(String text, double room, int most) {
    List<String> lines = new ArrayList<>();
    for (String word : text.splitWithDelimiters(" +", 4000)) {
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
    if (" \u00a0.,:;!|'/ijlftI".indexOf(letter) >= 0) {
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
