package dev.threeply.hosting;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.util.Optional;

/**
 * Messages on a pair of pipes: one marked line of JSON each. Other lines, such as a login script's
 * greeting or a JVM's warning, are passed over.
 */
public final class PipeMessages {
  private static final String MARK = "threeply-host ";

  private final BufferedReader in;
  private final OutputStream out;

  /** A question, numbered so that a slow answer holds up no other. */
  public record Asked(long id, HostRequest question) {}

  /** How a question went. */
  public enum Outcome {
    ANSWERED,
    BAD_INPUT,
    SERVER_FAILED
  }

  /** The value is the answer, or else the cause in words. */
  public record Answer(long id, Outcome outcome, JsonNode value, String log) {
    public static Answer of(long id, Outcome outcome, Object value, String log) {
      return new Answer(id, outcome, Json.MAPPER.valueToTree(value), log);
    }

    <T> T as(Class<T> type) {
      return Json.MAPPER.convertValue(value, type);
    }
  }

  private static final class Json {
    /** An upload is one long string. {@link Uploads} has the limit. */
    static final ObjectMapper MAPPER =
        new ObjectMapper(
            JsonFactory.builder()
                .streamReadConstraints(
                    StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).build())
                .build());

    static {
      MAPPER.registerSubtypes(HostRequest.class.getPermittedSubclasses());
    }
  }

  public PipeMessages(InputStream in, OutputStream out) {
    this.in = new BufferedReader(new InputStreamReader(in, UTF_8));
    this.out = out;
  }

  public synchronized void send(Object message) throws IOException {
    out.write(("\n" + MARK + Json.MAPPER.writeValueAsString(message) + "\n").getBytes(UTF_8));
    out.flush();
  }

  /** The next message, or empty once the pipe is closed. For one reader. */
  public <T> Optional<T> receive(Class<T> type) throws IOException {
    for (String line = in.readLine(); line != null; line = in.readLine()) {
      if (line.startsWith(MARK)) {
        try {
          return Optional.of(Json.MAPPER.readValue(line.substring(MARK.length()), type));
        } catch (JsonProcessingException e) {
          throw new IOException(
              "a message was garbled: run the same threeply on both sides, and without a terminal",
              e);
        }
      }
    }
    return Optional.empty();
  }
}
