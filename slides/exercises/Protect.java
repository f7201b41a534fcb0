import dev.threeply.api.BlockingHandler;
import dev.threeply.api.HttpException;
import dev.threeply.api.Request;
import dev.threeply.api.Response;
import dev.threeply.api.Task;
import java.net.URI;

/**
 * Exercise 3: protect this backend. It can take five calls at once, and no more. Further clients
 * may wait, or get 503. A failed call must not use up one of the five. New here: HttpException
 * fails a request with a status of your choice.
 *
 * <p>Check your copy with "threeply exercise Protect.java". Add "--hint 1" for a hint.
 */
public class Protect implements BlockingHandler {
  private final URI upstream;

  public Protect(URI upstream) {
    this.upstream = upstream;
  }

  @Override
  public Response handle(Request request) throws Exception {
    return askForStock();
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
