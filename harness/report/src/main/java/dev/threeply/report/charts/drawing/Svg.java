package dev.threeply.report.charts.drawing;

import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Writes a picture as SVG, with its text as text. */
final class Svg {
  private static final Pattern NOT_XML =
      Pattern.compile("[\\p{Cc}\\p{Cs}\\x{FFFE}\\x{FFFF}&&[^\\t\\n]]");

  private final XMLStreamWriter xml;
  private final boolean isInteractive;

  private Svg(XMLStreamWriter xml, boolean isInteractive) {
    this.xml = xml;
    this.isInteractive = isInteractive;
  }

  static String plain(Picture picture) {
    return of(picture, false);
  }

  static String interactive(Picture picture) {
    return of(picture, true);
  }

  private static String of(Picture picture, boolean isInteractive) {
    StringWriter text = new StringWriter();
    try {
      new Svg(XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text), isInteractive)
          .write(picture);
    } catch (XMLStreamException e) {
      throw new IllegalStateException("writing to a string failed", e);
    }
    return text.toString();
  }

  private void write(Picture picture) throws XMLStreamException {
    xml.writeStartElement("svg");
    xml.writeDefaultNamespace("http://www.w3.org/2000/svg");
    xml.writeAttribute("role", "img");
    xml.writeAttribute("viewBox", "0 0 " + points(List.of(picture.size)).replace(',', ' '));
    xml.writeAttribute("width", Long.toString(Math.round(picture.size.x() * picture.zoom)));
    xml.writeAttribute("height", Long.toString(Math.round(picture.size.y() * picture.zoom)));
    xml.writeAttribute("font-family", "Arial, Helvetica, 'Liberation Sans', sans-serif");
    xml.writeAttribute("stroke-linejoin", "round");
    xml.writeAttribute("stroke-linecap", "round");
    xml.writeComment(Picture.MAKER);
    xml.writeStartElement("title");
    end(picture.title);
    xml.writeEmptyElement("rect");
    xml.writeAttribute("width", "100%");
    xml.writeAttribute("height", "100%");
    xml.writeAttribute("fill", Canvas.WHITE);
    marks(picture.marks);
    xml.writeEndElement();
    xml.close();
  }

  private void marks(List<Mark> marks) throws XMLStreamException {
    for (Mark mark : marks) {
      switch (mark) {
        case Mark.Line line -> line(line);
        case Mark.Shape shape -> shape(shape);
        case Mark.Band band -> band(band);
        case Mark.Text text -> text(text);
        case Mark.Layer layer when isInteractive -> layer(layer);
        case Mark.Layer layer -> marks(layer.marks());
        case Mark.HitArea area when isInteractive -> hitArea(area);
        case Mark.HitArea _ -> {}
      }
    }
  }

  private void layer(Mark.Layer layer) throws XMLStreamException {
    xml.writeStartElement("g");
    for (Map.Entry<String, String> data : new TreeMap<>(layer.data()).entrySet()) {
      xml.writeAttribute("data-" + data.getKey(), NOT_XML.matcher(data.getValue()).replaceAll(" "));
    }
    marks(layer.marks());
    xml.writeEndElement();
  }

  private void hitArea(Mark.HitArea area) throws XMLStreamException {
    xml.writeEmptyElement("rect");
    xml.writeAttribute("x", number(area.from().x()));
    xml.writeAttribute("y", number(area.from().y()));
    xml.writeAttribute("width", number(area.to().x() - area.from().x()));
    xml.writeAttribute("height", number(area.to().y() - area.from().y()));
    xml.writeAttribute("fill", "none");
  }

  private void band(Mark.Band band) throws XMLStreamException {
    shape(new Mark.Shape(band.corners(), band.colour(), band.colour()));
    xml.writeAttribute("opacity", number(Mark.Band.OPACITY));
  }

  private void line(Mark.Line line) throws XMLStreamException {
    xml.writeEmptyElement("polyline");
    xml.writeAttribute("points", points(line.points()));
    xml.writeAttribute("fill", "none");
    xml.writeAttribute("stroke", line.colour());
    xml.writeAttribute("stroke-width", number(line.width()));
    if (line.dash() != SeriesStyle.Dash.SOLID) {
      Stream<String> lengths = line.dash().pattern().stream().map(String::valueOf);
      xml.writeAttribute("stroke-dasharray", lengths.collect(Collectors.joining(" ")));
    }
  }

  private void shape(Mark.Shape shape) throws XMLStreamException {
    xml.writeEmptyElement("polygon");
    xml.writeAttribute("points", points(shape.corners()));
    xml.writeAttribute("fill", shape.fill());
    xml.writeAttribute("stroke", shape.outline());
    xml.writeAttribute("stroke-width", "1.5");
  }

  private void text(Mark.Text text) throws XMLStreamException {
    xml.writeStartElement("text");
    xml.writeAttribute("x", number(text.place().x()));
    xml.writeAttribute("y", number(text.place().y()));
    xml.writeAttribute("font-size", Integer.toString(text.style().size));
    if (text.style().weight > 400) {
      xml.writeAttribute("font-weight", Integer.toString(text.style().weight));
    }
    xml.writeAttribute("fill", text.style().colour);
    if (text.anchor() != Canvas.LEFT) {
      xml.writeAttribute("text-anchor", text.anchor() == Canvas.RIGHT ? "end" : "middle");
    }
    end(text.text());
  }

  private void end(String text) throws XMLStreamException {
    xml.writeCharacters(NOT_XML.matcher(text).replaceAll(" "));
    xml.writeEndElement();
  }

  private static String points(List<Position> points) {
    return points.stream()
        .map(point -> number(point.x()) + "," + number(point.y()))
        .collect(Collectors.joining(" "));
  }

  static String number(double value) {
    long tenths = Math.round(value * 10);
    return tenths % 10 == 0 ? Long.toString(tenths / 10) : Double.toString(tenths / 10.0);
  }
}
