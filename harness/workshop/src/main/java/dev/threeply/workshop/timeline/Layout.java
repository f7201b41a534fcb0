package dev.threeply.workshop.timeline;

import static java.util.Objects.requireNonNull;

import dev.threeply.report.charts.drawing.Plot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableMap;

/** A timeline on its grid, ready to be drawn in a terminal, as a chart or in the lab. */
public record Layout(int columns, List<Row> rows) {
  /** Each request has a dark colour for its outline and a pale one for its fill. */
  private static final List<String> OUTLINES = List.of("#0072b2", "#d55e00", "#009e73");

  private static final List<String> FILLS = List.of("#bfdcec", "#f5d7bf", "#bfe7dc");

  public record Row(String name, List<Cell> cells) {}

  /** A span between two columns. Work in a thread's lane shows the letter of its request. */
  public record Cell(Span span, int from, int to, char symbol) {}

  public static Layout of(Timeline timeline) {
    NavigableMap<Long, Integer> columns = timeline.columns();
    List<Row> rows = new ArrayList<>();
    for (Timeline.Lane lane : timeline.lanes()) {
      List<Cell> cells = new ArrayList<>();
      for (Span span : lane.spans()) {
        boolean lettered = lane.isThread() && span.stage().isWork();
        cells.add(
            new Cell(
                span,
                requireNonNull(columns.get(span.from())),
                requireNonNull(columns.get(span.to())),
                lettered ? Timeline.letter(span.request()) : span.stage().symbol()));
      }
      rows.add(new Row(lane.name(), cells));
    }
    return new Layout(columns.isEmpty() ? 0 : columns.lastEntry().getValue(), rows);
  }

  /** The stages that the drawing uses. */
  public List<Stage> legend() {
    return rows.stream()
        .flatMap(row -> row.cells().stream())
        .map(cell -> cell.span().stage())
        .distinct()
        .sorted()
        .toList();
  }

  public String text() {
    int names = rows.stream().mapToInt(row -> row.name().length()).max().orElse(0) + 2;
    List<String> lines = new ArrayList<>();
    for (Row row : rows) {
      char[] line = (row.name() + " ".repeat(names + columns)).toCharArray();
      row.cells().forEach(c -> Arrays.fill(line, names + c.from(), names + c.to(), c.symbol()));
      lines.add(new String(line).stripTrailing());
    }
    return String.join("\n", lines);
  }

  public Plot plot() {
    List<Plot.Lane> lanes =
        rows.stream()
            .map(row -> new Plot.Lane(row.name(), row.cells().stream().map(Layout::block).toList()))
            .toList();
    List<Plot.Lane> legend =
        legend().stream()
            .filter(stage -> !stage.isWork())
            .map(stage -> new Plot.Lane(stage.words(), List.of(waiting(stage, 0, 1))))
            .toList();
    return new Plot.Lanes(columns, lanes, legend);
  }

  private static Plot.Block block(Cell cell) {
    int colour = cell.span().request() % OUTLINES.size();
    return cell.span().stage().isWork()
        ? new Plot.Block(
            cell.from(), cell.to(), "" + cell.symbol(), FILLS.get(colour), OUTLINES.get(colour))
        : waiting(cell.span().stage(), cell.from(), cell.to());
  }

  private static Plot.Block waiting(Stage stage, int from, int to) {
    String fill = stage.holdsPlatformThread() ? "#b9bec5" : "#ffffff";
    return new Plot.Block(from, to, "" + stage.symbol(), fill, "#7b828b");
  }
}
