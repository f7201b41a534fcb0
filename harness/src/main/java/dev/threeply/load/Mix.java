package dev.threeply.load;

import java.util.List;

/** Takes requests in turn, each as often as its weight says, and as evenly spread as can be. */
final class Mix {
  private final List<Request> requests;
  private final long[] credit;
  private final long totalWeight;

  Mix(List<Request> requests) {
    this.requests = requests.stream().map(Request::copy).toList();
    this.credit = new long[requests.size()];
    this.totalWeight = requests.stream().mapToLong(request -> request.target().weight()).sum();
  }

  Request first() {
    return requests.getFirst();
  }

  Request next() {
    int richest = 0;
    for (int i = 0; i < credit.length; i++) {
      credit[i] += requests.get(i).target().weight();
      if (credit[i] > credit[richest]) {
        richest = i;
      }
    }
    credit[richest] -= totalWeight;
    return requests.get(richest);
  }
}
