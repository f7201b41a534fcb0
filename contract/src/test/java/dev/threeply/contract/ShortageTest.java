package dev.threeply.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.threeply.api.Engine;
import dev.threeply.api.Server;
import dev.threeply.api.Settings;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketException;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** A server in a process of its own that has few descriptors. */
@DisabledOnOs(OS.WINDOWS)
class ShortageTest extends EngineContract {
  private static final int DESCRIPTORS = 256;

  private final List<String> said = new CopyOnWriteArrayList<>();

  /** Prints its port. Then each line of input makes it take, or give back, every descriptor. */
  static final class Child {
    private Child() {}

    public static void main(String[] args) throws IOException {
      System.getLogger("dev.threeply").log(System.Logger.Level.WARNING, "logging is ready");
      Server server =
          Engine.named(args[0])
              .serve(Samples::handle, Settings.builder().port(0).threads(2).build());
      var commands = new BufferedReader(new InputStreamReader(System.in, UTF_8));
      System.err.println("port " + server.address().getPort());
      commands.readLine();
      var hoard = new ArrayList<SocketChannel>();
      takeAll(hoard);
      System.err.println("exhausted");
      commands.readLine();
      for (SocketChannel channel : hoard) {
        channel.close();
      }
      commands.readLine();
      System.exit(0);
    }

    private static void takeAll(List<SocketChannel> hoard) {
      try {
        while (hoard.size() < DESCRIPTORS) {
          hoard.add(SocketChannel.open());
        }
      } catch (IOException _) {
        // That was the last one.
      }
    }
  }

  @Test
  void outOfDescriptorsItServesWhomItHasThenRecoversAndKeepsBelowTheLimit() throws IOException {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    Process child =
        new ProcessBuilder(
                "sh",
                "-c",
                "ulimit -n " + DESCRIPTORS + " && exec \"$@\"",
                "sh",
                java,
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Child.class.getName(),
                engine)
            .start();
    closeLater(child::destroyForcibly);
    Thread.ofPlatform().daemon().start(() -> child.errorReader().lines().forEach(said::add));
    var address =
        new InetSocketAddress(
            InetAddress.ofLiteral("127.0.0.1"), Integer.parseInt(lineWith("port ").substring(5)));
    RawClient early = closeLater(new RawClient(address));
    early.get("/later");

    command(child);
    lineWith("exhausted");
    // A blocked accept has set a descriptor aside, and the JVM may give one back: so several come.

    var late = new ArrayList<RawClient>();
    eventually(
        () -> {
          if (late.size() < 8) {
            tryToAsk(address).ifPresent(late::add);
          }
          assertThat(said).anyMatch(line -> line.contains("can't take a connection"));
        });
    assertThat(early.get("/hello").body()).isEqualTo("hello");
    command(child);
    if (has(Difference.PORT_CLOSES_WITHOUT_DESCRIPTORS)) {
      eventually(() -> assertThat(tryToAsk(address).map(late::add)).isPresent());
      late.subList(0, late.size() - 1).clear();
    }
    for (RawClient client : late) {
      assertThat(client.read().body()).isEqualTo("hello");
    }

    if (has(Difference.CLIENTS_PAST_THE_CAP_WAIT)) {
      var crowd = new ArrayList<RawClient>();
      for (int i = 0; i < DESCRIPTORS; i++) {
        crowd.add(tryToAsk(address).orElseThrow());
      }
      for (RawClient client : crowd) {
        assertThat(client.read().status()).isEqualTo(200);
        client.close();
      }
      return;
    }
    var statuses = new ArrayList<Integer>();
    for (int i = 0; i < DESCRIPTORS; i++) {
      statuses.add(tryToAsk(address).orElseThrow().read().status());
    }
    assertThat(statuses).startsWith(200).endsWith(503).containsOnly(200, 503);
  }

  /** Empty if the port is closed. */
  private Optional<RawClient> tryToAsk(InetSocketAddress address) throws IOException {
    try {
      return Optional.of(closeLater(new RawClient(address)).send(RawClient.head("GET", "/hello")));
    } catch (SocketException _) {
      return Optional.empty();
    }
  }

  private static void command(Process child) throws IOException {
    child.getOutputStream().write('\n');
    child.getOutputStream().flush();
  }

  private String lineWith(String text) {
    eventually(() -> assertThat(said).anyMatch(line -> line.contains(text)));
    return said.stream().filter(line -> line.contains(text)).findFirst().orElseThrow();
  }
}
