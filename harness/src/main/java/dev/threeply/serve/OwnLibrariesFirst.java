package dev.threeply.serve;

import dev.threeply.api.Handler;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.List;

/**
 * Loads a user's jars apart from the product's libraries, so that its own Jackson or SLF4J is the
 * one it gets. It shares only the JDK and the handler API with us.
 */
final class OwnLibrariesFirst extends URLClassLoader {
  static {
    registerAsParallelCapable();
  }

  OwnLibrariesFirst(List<URL> jars) {
    super(jars.toArray(URL[]::new), getPlatformClassLoader());
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    return name.startsWith(Handler.class.getPackageName() + ".")
        ? Handler.class.getClassLoader().loadClass(name)
        : super.findClass(name);
  }
}
