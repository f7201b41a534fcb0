package dev.threeply.report.charts.drawing;

/** What a chart shows, before it is laid out. */
public record Chart(String title, String subtitle, String caption, Plot plot) {
  private static final double WIDTH = 720;
  private static final double USUAL_HEIGHT = 460;

  /** Another plot under the same titles, with a remark added to the caption. */
  public Chart with(Plot other, String remark) {
    return new Chart(title, subtitle, (caption + " " + remark).strip(), other);
  }

  /** Laid out at the usual width, as tall as its content needs, with two pixels to a point. */
  public Picture draw() {
    Canvas canvas = headed(WIDTH);
    Painter.of(plot).paint(canvas, Double.NaN);
    canvas.caption(caption);
    return canvas.picture(title, 2);
  }

  /** Laid out to fill a size in pixels. It grows taller only if its content can't fit. */
  public Picture draw(int width, int height) {
    double zoom = Math.max(1, Math.min(width / WIDTH, height / USUAL_HEIGHT));
    Canvas canvas = headed(width / zoom);
    Painter.of(plot).paint(canvas, height / zoom - canvas.captionHeight(caption));
    canvas.caption(caption);
    return canvas.picture(title, zoom);
  }

  private Canvas headed(double width) {
    Canvas canvas = new Canvas(width);
    canvas.paragraph(title, TextStyle.TITLE);
    canvas.paragraph(subtitle, TextStyle.SUBTITLE);
    canvas.advance(8);
    return canvas;
  }
}
