package dev.threeply.workshop.lab;

import dev.threeply.api.Engine;
import dev.threeply.api.Handler;
import dev.threeply.api.Server;
import dev.threeply.formats.input.BadInput;
import dev.threeply.serve.Cleanup;
import dev.threeply.serve.ServeOptions;
import java.io.IOException;
import java.net.BindException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** The running lab. Its engines end with it, also when it is killed: their input closes. */
public final class Lab implements AutoCloseable {
  private final Cleanup cleanup = new Cleanup();
  private final URI url;

  /**
   * Listens on loopback, on the first of the ports that is free. Port 0 is any free one. Runs are
   * saved in {@code folder}.
   */
  public Lab(List<Integer> ports, Path folder) throws IOException, InterruptedException {
    try {
      var realPort = new AtomicInteger();
      Handler page =
          Handler.blocking(new LabHandler(new LabSession(cleanup), folder, realPort::get));
      url = cleanup.add(serve(page, ports)).url();
      realPort.set(url.getPort());
    } catch (BindException e) {
      close();
      throw new BadInput(String.valueOf(e.getMessage()), e);
    } catch (IOException | InterruptedException | RuntimeException e) {
      close();
      throw e;
    }
  }

  private static Server serve(Handler page, List<Integer> ports) throws IOException {
    ServeOptions options =
        ServeOptions.DEFAULT.with("port", ports.getFirst()).with("grace", "100ms");
    try {
      return Engine.named("thread-per-connection").serve(page, options.settings());
    } catch (BindException e) {
      if (ports.size() == 1) {
        throw e;
      }
      return serve(page, ports.subList(1, ports.size()));
    }
  }

  public URI url() {
    return url;
  }

  @Override
  public void close() {
    cleanup.close();
  }
}
