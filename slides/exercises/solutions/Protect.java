import static java.util.concurrent.TimeUnit.SECONDS;

import dev.threeply.api.BlockingHandler;
import dev.threeply.api.HttpException;
import dev.threeply.api.Request;
import dev.threeply.api.Response;
import dev.threeply.api.Task;
import java.net.URI;
import java.util.concurrent.Semaphore;

/** The permit is given back in finally. The timed acquire keeps the queue from growing for ever. */
public class Protect implements BlockingHandler {
  private final URI upstream;
  private final Semaphore calls = new Semaphore(5, true);

  public Protect(URI upstream) {
    this.upstream = upstream;
  }

  @Override
  public Response handle(Request request) throws Exception {
    if (!calls.tryAcquire(2, SECONDS)) {
      return Response.text(503, "busy");
    }
    try {
      return askForStock();
    } finally {
      calls.release();
    }
  }

  private Response askForStock() throws Exception {
    Response reply = Task.fetch(upstream.resolve("stock")).await();
    String stock = reply.body().text().await();
    if (reply.status() != 200) {
      throw new HttpException(502, "the backend failed");
    }
    return Response.text(stock);
  }
}
