package dev.threeply.generator.plan;

import java.util.List;

/** Takes requests in turn, each as often as its weight says, and as evenly spread as can be. */
public final class RequestMix {
  private final List<EncodedRequest> requests;
  private final long[] credit;
  private final long totalWeight;

  public RequestMix(List<EncodedRequest> requests) {
    this.requests = requests.stream().map(EncodedRequest::copy).toList();
    this.credit = new long[requests.size()];
    this.totalWeight = requests.stream().mapToLong(request -> request.target().weight()).sum();
  }

  public EncodedRequest first() {
    return requests.getFirst();
  }

  public EncodedRequest next() {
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
