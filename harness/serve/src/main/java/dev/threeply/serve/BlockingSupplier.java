package dev.threeply.serve;

import java.io.IOException;

/** Sets something up, and may block while it does. */
@FunctionalInterface
interface BlockingSupplier<T> {
  T make() throws IOException;
}
