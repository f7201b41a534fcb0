package dev.threeply.compare.measure;

import static org.assertj.core.api.Assertions.assertThat;

import dev.threeply.compare.scenario.Catalog;
import dev.threeply.compare.scenario.Level;
import dev.threeply.compare.scenario.Scenario;
import dev.threeply.compare.scenario.TrafficSpec;
import java.net.InetSocketAddress;
import org.junit.jupiter.api.Test;

class ClientPlansTest {
  @Test
  void slowReadersBeginSpreadOverTheTimeOfOneAnswer() {
    TrafficSpec traffic =
        Catalog.builtIn("streaming", Scenario.Length.FULL).variants().getFirst().traffic();
    var clients = new ClientPlans(traffic, InetSocketAddress.createUnresolved("localhost", 1), 1);

    assertThat(clients.levelClients(Level.of(29), 24 << 20).spread()).hasSeconds(3);
  }
}
