package dev.threeply.hosting;

import static dev.threeply.hosting.HostReply.JSON;

import dev.threeply.formats.results.Secrets;
import dev.threeply.machine.ChildProcess;
import dev.threeply.machine.MessageChannel;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Set;

/** The harness's end of the pipes to the {@code host} command. Any thread may ask. */
final class HostChannel implements AutoCloseable {
  private static final Duration TIME_TO_EXIT = Duration.ofSeconds(15);

  private final ChildProcess host;
  private final CappedLog errors;

  HostChannel(List<String> command) throws IOException {
    Process process = new ProcessBuilder(command).start();
    errors = new CappedLog(process.getErrorStream(), Set.of());
    host = new ChildProcess(process, TIME_TO_EXIT, MessageChannel.Responder.NONE, _ -> {});
  }

  <T> T ask(HostRequest request, Class<T> type, Duration deadline) throws ServerFailed {
    try {
      HostReply reply =
          JSON.readValue(host.ask(JSON.writeValueAsString(request), deadline), HostReply.class);
      if (reply.failureLog() != null) {
        throw new ServerFailed(reply.value().asText(), reply.failureLog());
      }
      return JSON.treeToValue(reply.value(), type);
    } catch (IOException e) {
      if (host.isOpen()) {
        throw new ServerFailed(String.valueOf(e.getMessage()), "");
      }
      String log = Secrets.redact(errors.finalText());
      throw new ServerFailed(
          "lost the server side: " + e.getMessage() + ": " + CappedLog.lastLines(log), log);
    }
  }

  boolean isOpen() {
    return host.isOpen();
  }

  /** The closed pipe tells it to stop every server, just as if this process had been killed. */
  @Override
  public void close() {
    host.close();
  }
}
