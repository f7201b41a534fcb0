package dev.threeply.hosting.profile;

import java.io.IOException;
import java.nio.file.Path;
import one.convert.Arguments;
import one.convert.JfrToFlame;

/** A recording's CPU samples as a flame graph, in one HTML file that loads nothing else. */
public final class FlameGraphPage {
  private FlameGraphPage() {}

  public static void write(Path recording, String title, Path page) throws IOException {
    var arguments = new Arguments();
    // The converter writes the title into the page as it is.
    arguments.title = title.replace("&", "&amp;").replace("<", "&lt;");
    arguments.output = "html";
    arguments.dot = true;
    arguments.norm = true;
    // With the root at the top, a page that is cut off still shows the widest frames.
    arguments.inverted = true;
    JfrToFlame.convert(recording.toString(), page.toString(), arguments);
  }
}
