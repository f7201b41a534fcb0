package dev.threeply.hosting;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import org.jspecify.annotations.Nullable;

/**
 * The reply to a {@link HostRequest}.
 *
 * @param value what was asked for, or else the cause of the failure in words
 * @param failureLog the log of a server that has failed; null if all went well
 */
public record HostReply(JsonNode value, @Nullable String failureLog) {
  /** Both travel as JSON. An upload is one long string, which only {@link Uploads} limits. */
  public static final ObjectMapper JSON =
      JsonMapper.builder(
              JsonFactory.builder()
                  .streamReadConstraints(
                      StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).build())
                  .build())
          .registerSubtypes(HostRequest.class.getPermittedSubclasses())
          .build();
}
