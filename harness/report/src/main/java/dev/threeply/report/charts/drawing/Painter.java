package dev.threeply.report.charts.drawing;

/** Lays out one kind of plot. */
interface Painter {
  /** Paints from the canvas's top down to the bottom, or as far as suits it if that is NaN. */
  void paint(Canvas canvas, double bottom);

  static Painter of(Plot plot) {
    return switch (plot) {
      case Plot.Lines lines -> new LinePainter(lines);
      case Plot.Bars bars -> new BarPainter(bars);
      case Plot.Tiles tiles -> new TilePainter(tiles);
      case Plot.Lanes lanes -> new LanePainter(lanes);
    };
  }
}
