package dev.threeply.report.chart;

import java.util.List;

/** The three kinds of picture: lines over a quantity, labelled bars, and a map of winners. */
public sealed interface Plot {
  record Lines(Axis x, Axis y, List<Series> series, List<Event> events) implements Plot {}

  record Bars(String unit, List<Group> groups) implements Plot {}

  /** Rows of tiles, the first at the bottom. */
  record Tiles(Labels x, Labels y, List<List<Tile>> rows) implements Plot {}

  record Series(String name, Style style, List<Dot> dots) {}

  record Dot(double x, Spread y, boolean flagged) {}

  /** Something that happened at one place on the x axis. */
  record Event(double x, String text) {}

  record Group(String name, List<Bar> bars) {}

  /** A bar with flags is drawn hollow. A value or bound that is NaN is left out. */
  record Bar(String name, Style style, Spread value, double bound, String flags) {}

  record Labels(String title, List<String> names) {}

  record Tile(List<Style> winners, List<String> names, String detail) {}
}
