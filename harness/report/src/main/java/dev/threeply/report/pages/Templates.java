package dev.threeply.report.pages;

import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;

/** The pages in {@code src/main/jte}, which the build has compiled. */
public final class Templates {
  /** The package in which the build puts the compiled templates. */
  private static final String PACKAGE = "dev.threeply";

  private Templates() {}

  public static String html(String template, Object model) {
    var html = new StringOutput();
    TemplateEngine.createPrecompiled(
            null, ContentType.Html, Templates.class.getClassLoader(), PACKAGE)
        .render(template, model, html);
    return html.toString();
  }
}
