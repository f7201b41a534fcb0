package dev.threeply.generator.ab;

import dev.threeply.generator.accounting.Failure;
import dev.threeply.generator.accounting.RequestRecord;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.SSLSession;

/** The counts of ApacheBench's report, by its rules. */
final class AbTotals {
  private static final Pattern SERVER = Pattern.compile("(?im)^Server:[ \\t]*([!-~]*)");

  final ConnectionTimes connect = new ConnectionTimes();
  final ConnectionTimes processing = new ConnectionTimes();
  final ConnectionTimes waiting = new ConnectionTimes();
  final ConnectionTimes total = new ConnectionTimes();
  final boolean lengthMayVary;

  /** As the first response gave them. */
  String software = "";

  OptionalLong documentLength = OptionalLong.empty();
  Optional<SSLSession> tls = Optional.empty();

  long complete;
  long connectFailures;
  long receiveFailures;
  long lengthFailures;
  long exceptions;
  long non2xx;
  long keptAlive;
  long bytesRead;
  long bodyBytes;
  long bytesSent;

  /** Whole responses of the right length, with a status from 200 to 299, or 304. */
  long good;

  AbTotals(Set<Ab.Switch> switches) {
    lengthMayVary = switches.contains(Ab.Switch.VARIABLE_LENGTH);
  }

  long failed() {
    return connectFailures + receiveFailures + lengthFailures + exceptions;
  }

  void add(RequestRecord exchange) {
    complete++;
    bytesRead += exchange.bytesRead();
    bodyBytes += exchange.bodyBytes();
    bytesSent += exchange.bytesSent();
    connect.add(exchange.connectNanos());
    processing.add(exchange.totalNanos() - exchange.connectNanos());
    waiting.add(exchange.waitingNanos());
    total.add(exchange.totalNanos());
    if (exchange.isAnswered()) {
      answered(exchange);
    } else {
      unanswered(exchange.failure().orElseThrow());
    }
  }

  private void answered(RequestRecord exchange) {
    if (documentLength.isEmpty()) {
      documentLength = OptionalLong.of(exchange.bodyBytes());
      Matcher server = SERVER.matcher(exchange.head());
      software = server.find() ? server.group(1) : "";
      tls = exchange.tlsSession();
    }
    non2xx += exchange.status() / 100 == 2 ? 0 : 1;
    keptAlive += exchange.isKeptAlive() ? 1 : 0;
    if (!lengthMayVary && exchange.bodyBytes() != documentLength.getAsLong()) {
      lengthFailures++;
    } else if (exchange.failure().isEmpty()) {
      good++;
    }
  }

  private void unanswered(Failure failure) {
    switch (failure.kind()) {
      case CONNECT, TLS -> connectFailures++;
      case RECEIVE, MALFORMED -> receiveFailures++;
      case CUT_SHORT -> lengthFailures++;
      default -> exceptions++;
    }
  }
}
