package dev.threeply.workshop.slides;

import java.util.List;

/** One slide, as HTML in which all text is escaped. */
public record Slide(String style, String html, List<String> notes) {}
