package dev.threeply.contract;

import java.util.Map;
import java.util.TreeMap;

/** A response as it came over the wire. Header names are in lower case. */
record Answer(int status, Map<String, String> headers, String body) {
  String header(String name) {
    return headers.get(name);
  }

  Answer withoutDate() {
    var rest = new TreeMap<>(headers);
    rest.remove("date");
    return new Answer(status, rest, body);
  }
}
