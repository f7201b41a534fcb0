package dev.threeply.hosting;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import javax.tools.ToolProvider;

/** Builds a third party's engine as its author would: a class, and a file that names it. */
final class EngineJars {
  private static final String SOURCE =
      """
      import dev.threeply.api.*;
      import java.io.IOException;
      import java.util.Optional;

      public class Own implements Engine {
        public String name() { return "NAME"; }

        public Optional<Pool> pool(Settings settings) {
          return Optional.of(new Pool("threads", settings.threads(), false));
        }

        public Server serve(Handler handler, Settings settings) throws IOException {
          Handler marked = request -> handler.handle(request).map(r -> r.withHeader("Server", name()));
          return new dev.threeply.threads.ThreadPoolEngine().serve(marked, settings);
        }

        public Server serveTcp(StreamHandler handler, Settings settings) throws IOException {
          throw new IOException("no raw TCP");
        }
      }
      """;

  private EngineJars() {}

  static Path build(Path folder, String engineName) throws IOException {
    Path source = Files.writeString(folder.resolve("Own.java"), SOURCE.replace("NAME", engineName));
    String classPath = System.getProperty("java.class.path");
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "-proc:none", "-cp", classPath, source.toString()))
        .isZero();
    Path jar = folder.resolve(engineName + ".jar");
    try (var out = new JarOutputStream(Files.newOutputStream(jar))) {
      out.putNextEntry(new JarEntry("Own.class"));
      Files.copy(folder.resolve("Own.class"), out);
      out.putNextEntry(new JarEntry("META-INF/services/dev.threeply.api.Engine"));
      out.write("Own\n".getBytes(UTF_8));
    }
    return jar;
  }
}
