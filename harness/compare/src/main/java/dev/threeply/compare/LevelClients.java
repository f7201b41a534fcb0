package dev.threeply.compare;

import dev.threeply.generator.plan.Pace;
import dev.threeply.generator.plan.Plan;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * All the clients of one level.
 *
 * @param groups the level's own clients, which begin one {@code gap} after another
 * @param beside a plan for each route with connections of its own
 * @param last one more client, who asks once before the others begin
 */
record LevelClients(List<Plan> groups, Duration gap, List<Plan> beside, Optional<Plan> last) {
  private static final Duration LONG_REQUEST = Duration.ofMillis(200);
  private static final int MOST_GROUPS = 12;

  static LevelClients of(Plan plan) {
    return new LevelClients(List.of(plan), Duration.ZERO, List.of(), Optional.empty());
  }

  boolean isOneClosedLoop() {
    return groups.size() == 1
        && beside.isEmpty()
        && groups.getFirst().pace() instanceof Pace.Closed;
  }

  LevelClients polling() {
    return new LevelClients(
        groups.stream().map(plan -> plan.with(Plan.Option.POLL)).toList(), gap, beside, last);
  }

  LevelClients followedBy(Plan one) {
    return new LevelClients(groups, gap, beside, Optional.of(one));
  }

  /**
   * Clients that begin together with long requests move in waves ever after, and a window would
   * count one wave more or less by luck. So they begin in groups, spread over one request's time.
   */
  static LevelClients staggered(Plan plan, Duration requestTime, List<Plan> beside) {
    int all = plan.clients().connections();
    boolean waves = plan.pace() instanceof Pace.Closed && requestTime.compareTo(LONG_REQUEST) >= 0;
    int count = waves ? Math.min(all, MOST_GROUPS) : 1;
    List<Plan> groups =
        IntStream.range(0, count)
            .mapToObj(
                i ->
                    plan.withConnections((all + i) / count)
                        .withIdle((plan.clients().idle() + i) / count))
            .toList();
    return new LevelClients(
        groups, waves ? requestTime.dividedBy(count) : Duration.ZERO, beside, Optional.empty());
  }
}
