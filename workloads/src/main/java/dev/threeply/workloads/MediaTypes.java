package dev.threeply.workloads;

import static java.util.Map.entry;

import java.net.URLConnection;
import java.util.Locale;
import java.util.Map;

/** The media type of a file, by its extension. */
final class MediaTypes {
  /** What web pages use, and the JDK's table lacks or has under an outdated name. */
  private static final Map<String, String> OF_THE_WEB =
      Map.ofEntries(
          entry("mjs", "text/javascript"),
          entry("cjs", "text/javascript"),
          entry("map", "application/json"),
          entry("webmanifest", "application/manifest+json"),
          entry("xhtml", "application/xhtml+xml"),
          entry("vtt", "text/vtt"),
          entry("woff", "font/woff"),
          entry("woff2", "font/woff2"),
          entry("ttf", "font/ttf"),
          entry("otf", "font/otf"),
          entry("ttc", "font/collection"),
          entry("eot", "application/vnd.ms-fontobject"),
          entry("ico", "image/vnd.microsoft.icon"),
          entry("avif", "image/avif"),
          entry("apng", "image/apng"));

  private MediaTypes() {}

  static String of(String fileName) {
    int dot = fileName.lastIndexOf('.');
    String extension = dot < 0 ? "" : fileName.substring(dot + 1).toLowerCase(Locale.ROOT);
    // The JDK takes the name for a URL, and would cut it at a "#" or a "?".
    String type =
        OF_THE_WEB.getOrDefault(
            extension, URLConnection.guessContentTypeFromName("file." + extension));
    return type == null ? "application/octet-stream" : type;
  }
}
