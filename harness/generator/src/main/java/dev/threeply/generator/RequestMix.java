package dev.threeply.generator;

import dev.threeply.generator.plan.EncodedRequest;
import java.util.List;

/** Takes requests in turn, each as often as its weight says, and as evenly spread as can be. */
final class RequestMix {
  private final List<EncodedRequest> requests;
  private final long[] credit;
  private final long totalWeight;

  RequestMix(List<EncodedRequest> requests) {
    this.requests = requests.stream().map(EncodedRequest::copy).toList();
    this.credit = new long[requests.size()];
    this.totalWeight = requests.stream().mapToLong(request -> request.target().weight()).sum();
  }

  EncodedRequest first() {
    return requests.getFirst();
  }

  EncodedRequest next() {
    int chosen = 0;
    for (int i = 0; i < credit.length; i++) {
      credit[i] += requests.get(i).target().weight();
      if (credit[i] > credit[chosen]) {
        chosen = i;
      }
    }
    credit[chosen] -= totalWeight;
    return requests.get(chosen);
  }
}
