package dev.threeply.generator.warmup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.threeply.generator.LoadRun;
import dev.threeply.generator.ScriptedServer;
import dev.threeply.generator.accounting.Outcomes;
import dev.threeply.generator.accounting.WindowLimit;
import dev.threeply.generator.plan.Plan;
import dev.threeply.generator.plan.ResponseCheck;
import dev.threeply.generator.plan.Target;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SelfWarmUpTest {
  @Test
  void onlyARunWithLittleWorkDoesWithoutTheOptimisingCompiler() {
    Target target = Target.of("localhost");
    Plan plain = Plan.of(target);
    Plan searching = Plan.of(target.expecting(ResponseCheck.ANY.containing("</html>")));
    WindowLimit few = WindowLimit.of(10_000);

    assertThat(SelfWarmUp.needsC2(List.of(plain), few)).isFalse();
    assertThat(SelfWarmUp.needsC2(List.of(plain), WindowLimit.of(1_000_000))).isTrue();
    assertThat(SelfWarmUp.needsC2(List.of(searching), few)).isTrue();
    assertThat(SelfWarmUp.needsC2(List.of(plain, plain), few)).isTrue();
  }

  /** Practice that failed would compile the wrong paths, and nobody would see it. */
  @ParameterizedTest
  @CsvSource({
    "http,GET,true",
    "http,HEAD,true",
    "http,POST,false",
    "https,GET,true",
    "https,POST,false"
  })
  void thePracticeGetsGoodResponsesFromItsOwnServer(String scheme, String method, boolean keepAlive)
      throws Exception {
    try (var target = ScriptedServer.silent()) {
      Target request = Target.of(scheme + "://127.0.0.1:" + target.port()).withMethod(method);
      Plan plan = Plan.of(method.equals("POST") ? request.withBody(new byte[100_000]) : request);
      List<Outcomes> rounds = new ArrayList<>();
      SelfWarmUp.run(
          List.of(keepAlive ? plan : plan.with(Plan.Option.NEW_CONNECTIONS)),
          WindowLimit.of(2),
          (practice, limit) ->
              rounds.add(
                  LoadRun.batch(
                          practice.withTimeout(Duration.ofMinutes(1)),
                          limit.requests().orElseThrow())
                      .total()
                      .outcomes()),
          _ -> {});

      assertThat(rounds).containsExactly(new Outcomes(20, 20, 0, 0, 0));
      assertThat(target.connections).hasValue(0);
    }
  }
}
