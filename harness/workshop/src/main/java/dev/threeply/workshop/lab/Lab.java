package dev.threeply.workshop.lab;

import dev.threeply.api.Engine;
import dev.threeply.api.Handler;
import dev.threeply.api.Settings;
import dev.threeply.formats.input.BadInput;
import dev.threeply.serve.Cleanup;
import dev.threeply.serve.ServeOptions;
import java.io.IOException;
import java.net.BindException;
import java.net.URI;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;

/** The running lab. Its engines end with it, also when it is killed: their input closes. */
public final class Lab implements AutoCloseable {
  private final Cleanup cleanup = new Cleanup();
  private final URI url;

  /** Listens on loopback, where 0 picks a port. Runs are saved in {@code folder}. */
  public Lab(int port, Path folder) throws IOException, InterruptedException {
    try {
      Settings settings = ServeOptions.DEFAULT.with("port", port).with("grace", "100ms").settings();
      var realPort = new AtomicInteger();
      Handler page =
          Handler.blocking(new LabHandler(new LabSession(cleanup), folder, realPort::get));
      url = cleanup.add(Engine.named("thread-per-connection").serve(page, settings)).url();
      realPort.set(url.getPort());
    } catch (BindException e) {
      close();
      throw new BadInput(String.valueOf(e.getMessage()), e);
    } catch (IOException | InterruptedException | RuntimeException e) {
      close();
      throw e;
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
