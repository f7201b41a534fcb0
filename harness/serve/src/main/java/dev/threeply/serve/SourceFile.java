package dev.threeply.serve;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.threeply.formats.input.BadInput;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/** One Java file. As with {@code java File.java}, its name need not match its class. */
final class SourceFile extends SimpleJavaFileObject {
  private static final int LARGEST_MIB = 4;

  private final String name;
  private final String text;

  SourceFile(String name, String text) {
    super(Path.of(name).toUri(), JavaFileObject.Kind.SOURCE);
    this.name = name;
    this.text = text;
  }

  static SourceFile read(Path file) throws IOException {
    if (Files.size(file) > LARGEST_MIB << 20) {
      throw Option.HANDLER.mistake(
          "'%s' is above %s MiB: build it as a jar".formatted(file, LARGEST_MIB));
    }
    try {
      String text = Files.readString(file);
      return new SourceFile(file.toString(), text.startsWith("\uFEFF") ? text.substring(1) : text);
    } catch (CharacterCodingException _) {
      throw Option.HANDLER.mistake("'" + file + "' is not UTF-8 text: save it as UTF-8");
    }
  }

  /** Compiles against the product's class path. Errors come in javac's own words. */
  void compileInto(Path folder) throws IOException {
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    if (javac == null) {
      throw Option.HANDLER.mistake("this Java has no compiler: use a JDK, or give a jar");
    }
    var messages = new StringWriter();
    List<String> options =
        List.of(
            "-d",
            folder.toString(),
            "-cp",
            System.getProperty("java.class.path"),
            "-proc:none",
            "-implicit:none",
            "-g");
    try (var files = javac.getStandardFileManager(null, null, UTF_8)) {
      if (!javac.getTask(messages, files, null, options, null, List.of(this)).call()) {
        throw new BadInput(
            name + " does not compile" + System.lineSeparator() + messages.toString().strip());
      }
    }
  }

  @Override
  public String getName() {
    return name;
  }

  @Override
  public CharSequence getCharContent(boolean ignoreEncodingErrors) {
    return text;
  }

  @Override
  public boolean isNameCompatible(String simpleName, JavaFileObject.Kind kind) {
    return !simpleName.equals("module-info") && !simpleName.equals("package-info");
  }
}
