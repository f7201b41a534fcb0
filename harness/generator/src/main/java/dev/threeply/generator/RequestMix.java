package dev.threeply.generator;

import dev.threeply.generator.plan.EncodedRequest;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;

/** Takes requests in turn, each as often as its weight says, and as evenly spread as can be. */
final class RequestMix {
  /** A request of weight w takes its turns at the times 0.5 / w, 1.5 / w, 2.5 / w and so on. */
  private static final class Entry implements Comparable<Entry> {
    private final EncodedRequest request;
    private final int index;
    private long turns;
    private double nextTurn;

    Entry(EncodedRequest request, int index) {
      this.request = request;
      this.index = index;
      advance();
    }

    void advance() {
      nextTurn = (turns++ + 0.5) / request.target().weight();
    }

    @Override
    public int compareTo(Entry other) {
      int order = Double.compare(nextTurn, other.nextTurn);
      return order != 0 ? order : Integer.compare(index, other.index);
    }
  }

  private final Queue<Entry> entries = new PriorityQueue<>();
  private final EncodedRequest first;

  RequestMix(List<EncodedRequest> requests) {
    for (EncodedRequest request : requests) {
      entries.add(new Entry(request.copy(), entries.size()));
    }
    first = requests.getFirst().copy();
  }

  EncodedRequest first() {
    return first;
  }

  EncodedRequest next() {
    Entry entry = entries.remove();
    entry.advance();
    entries.add(entry);
    return entry.request;
  }
}
