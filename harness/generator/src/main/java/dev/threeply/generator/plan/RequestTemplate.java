package dev.threeply.generator.plan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.threeply.formats.input.BadInput;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;

/** A request with placeholders, cut once into the parts that stay and the parts that vary. */
final class RequestTemplate {
  /** Each connection holds its own copy of a filled body, so a larger one is sent as it is. */
  private static final int LARGEST_BODY = 1 << 20;

  /** Writes one piece of a request. */
  private interface Part {
    void write(RequestBuffer out);
  }

  private final RequestValues values;
  private final boolean hasColumns;
  private final List<Part> head = new ArrayList<>();
  private final List<Part> body = new ArrayList<>();

  /** The message must have all its headers, in order. */
  private RequestTemplate(RequestContent message, String version, RequestValues values) {
    this.values = values;
    hasColumns = values.table() != null;
    Placeholder.Split bodySplit = splitBody(message, hasColumns);
    boolean bodyVaries = !bodySplit.placeholders().isEmpty();
    head.add(text(message.method() + " "));
    add(Placeholder.splitPath(message.path(), hasColumns), head);
    head.add(text(" " + version + "\r\n"));
    for (Header header : message.headers()) {
      head.add(text(header.name() + ": "));
      if (bodyVaries && header.is("Content-Length")) {
        head.add(out -> out.putDecimal(out.bodyBytes));
      } else {
        add(Placeholder.split(header.value(), Escaping.HEADER, hasColumns), head);
      }
      head.add(text("\r\n"));
    }
    head.add(text("\r\n"));
    if (bodyVaries) {
      add(bodySplit, body);
    } else {
      byte[] bytes = new byte[message.body().remaining()];
      message.body().duplicate().get(bytes);
      head.add(out -> out.put(bytes));
    }
  }

  static boolean isNeeded(RequestContent message, RequestValues values) {
    return placeholders(message)
        .anyMatch(used -> values.table() != null || used.source() != Placeholder.Source.COLUMN);
  }

  static RequestTemplate of(RequestContent message, String version, RequestValues values) {
    if (message.body().remaining() > LARGEST_BODY) {
      throw new BadInput(
          "a request with placeholders may have a body of 1 MiB at most: leave them out, or use a smaller body");
    }
    return new RequestTemplate(message, version, values);
  }

  static Stream<Placeholder> placeholders(RequestContent message) {
    Stream<Placeholder.Split> inHeaders =
        message.headers().stream()
            .map(header -> Placeholder.split(header.value(), Escaping.HEADER, true));
    return Stream.concat(
            Stream.of(Placeholder.splitPath(message.path(), true), splitBody(message, true)),
            inHeaders)
        .flatMap(split -> split.placeholders().stream());
  }

  /** A body that is too large, or is not UTF-8 text, has no placeholders. */
  private static Placeholder.Split splitBody(RequestContent message, boolean withColumns) {
    String text;
    try {
      text =
          message.body().remaining() > LARGEST_BODY
              ? ""
              : UTF_8.newDecoder().decode(message.body().duplicate()).toString();
    } catch (CharacterCodingException binary) {
      text = "";
    }
    return Placeholder.split(
        text, Escaping.ofBody(message.header("Content-Type"), text), withColumns);
  }

  private void add(Placeholder.Split split, List<Part> parts) {
    for (int i = 0; i < split.placeholders().size(); i++) {
      parts.add(text(split.texts().get(i)));
      parts.add(value(split.placeholders().get(i)));
    }
    parts.add(text(split.texts().getLast()));
  }

  private static Part text(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    return out -> out.put(bytes);
  }

  private Part value(Placeholder placeholder) {
    return switch (placeholder.source()) {
      case COLUMN -> cell(requireNonNull(values.table()), placeholder);
      case SEQUENCE -> out -> out.putDecimal(out.number + 1);
      case RANDOM -> {
        long[] range = placeholder.range();
        yield out -> out.putDecimal(ThreadLocalRandom.current().nextLong(range[0], range[1] + 1));
      }
      case UUID ->
          placeholder.escaping() == Escaping.JSON_VALUE
              ? out -> out.put('"').putUuid().put('"')
              : RequestBuffer::putUuid;
    };
  }

  private static Part cell(DataTable table, Placeholder placeholder) {
    int index = table.indexOf(placeholder);
    Escaping escaping = placeholder.escaping();
    return out -> {
      byte[] row = table.row(out.number);
      int start = DataTable.cellStart(row, index);
      escaping.write(row, start, DataTable.cellEnd(row, start), out);
    };
  }

  /** The body is filled first, because the head states its length. */
  ByteBuffer fill(RequestBuffer out) {
    out.begin(values.next());
    for (int i = 0; i < body.size(); i++) {
      body.get(i).write(out);
    }
    out.endBody();
    for (int i = 0; i < head.size(); i++) {
      head.get(i).write(out);
    }
    return out.finish();
  }
}
