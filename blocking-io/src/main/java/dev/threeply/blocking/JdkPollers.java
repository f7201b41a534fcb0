package dev.threeply.blocking;

/** The JDK's own event loop, on which virtual threads wait for sockets. */
public final class JdkPollers {
  private JdkPollers() {}

  /**
   * Starts the pollers. The JDK does that in a class initialiser, when a virtual thread first
   * waits. With no descriptor free just then, that fails, and no virtual thread can ever wait for a
   * socket.
   */
  public static void startNow() {
    try {
      Class.forName("sun.nio.ch.Poller");
    } catch (ClassNotFoundException _) {
      // This JDK starts them in another way.
    }
  }
}
