package dev.threeply.hosting;

import dev.threeply.api.Handler;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A user's handler that misbehaves on request. */
final class MisbehavingHandler {
  private static final String SOURCE =
      """
      import dev.threeply.api.*;
      import java.util.*;

      public class Rig implements BlockingHandler {
        static final List<byte[]> HEAP = new ArrayList<>();
        static final List<java.nio.ByteBuffer> NATIVE = new ArrayList<>();
        static volatile byte[] garbage;

        public Response handle(Request request) throws Exception {
          int mib = Integer.parseInt(request.query("mib").orElse("0"));
          switch (request.path()) {
            case "/keep" -> { for (int i = 0; i < mib * 64; i++) HEAP.add(new byte[16_368]); }
            case "/waste" -> { for (int i = 0; i < mib * 64; i++) garbage = new byte[16_368]; }
            case "/native" -> NATIVE.add(java.nio.ByteBuffer.allocateDirect(mib << 20));
            case "/spin" -> { for (int i = 0; i < 8; i++) new Thread(() -> { while (true); }).start(); }
            case "/print" -> {
              for (int i = 0; i < mib * 1024; i++) System.out.println("x".repeat(1023));
              System.out.println("threeply-host {\\"id\\": 1");
              System.err.println("jdbc:postgresql://db/x?password=hunter2, stdin " + System.in.read());
            }
            default -> {}
          }
          return Response.text("rigged\\n");
        }
      }
      """;

  private MisbehavingHandler() {}

  /** The source of a {@link Handler}, as a file in this folder. */
  static Path writeTo(Path folder) throws IOException {
    return Files.writeString(folder.resolve("Rig.java"), SOURCE);
  }
}
