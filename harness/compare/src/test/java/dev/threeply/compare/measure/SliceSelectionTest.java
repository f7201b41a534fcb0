package dev.threeply.compare.measure;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class SliceSelectionTest {
  /** Ten slices of a quarter of a second, of which the fifth loses so much time. */
  private static List<Integer> kept(double requestSeconds, boolean fixedRate, double lost) {
    var selection = new SliceSelection(requestSeconds, 0, fixedRate);
    for (int slice = 0; slice < 10; slice++) {
      selection.add(0.25, slice == 4 ? lost : 0);
    }
    return selection.kept();
  }

  @Test
  void withoutADisturbanceEverySliceCounts() {
    assertThat(kept(0.1, true, 0)).hasSize(10);
  }

  @Test
  void shortRequestsInAClosedLoopLoseOnlyTheDisturbedSlice() {
    assertThat(kept(0.001, false, 0.1)).containsExactly(0, 1, 2, 3, 5, 6, 7, 8, 9);
  }

  @Test
  void longRequestsAlsoLoseTheSlicesThatTheyReachInto() {
    assertThat(kept(0.4, false, 0.1)).containsExactly(0, 1, 7, 8, 9);
  }

  @Test
  void aLossThatIsTinyBesideARequestCostsOneSlice() {
    assertThat(kept(5, false, 0.03)).hasSize(9);
  }

  @Test
  void atAFixedRateTheBacklogIsLeftOutToo() {
    assertThat(kept(0.001, true, 0.02)).containsExactly(0, 1, 2, 3, 6, 7, 8, 9);
    assertThat(kept(0.001, true, 0.1)).containsExactly(0, 1, 2, 3, 9);
  }

  @Test
  void withALongWaitEachPartOfItsCycleCountsEquallyOften() {
    var selection = new SliceSelection(2, 1, false);
    for (int slice = 0; slice < 10; slice++) {
      selection.add(0.25, slice == 1 ? 0.02 : 0);
    }
    // Slice 8 would be a third one from the first quarter of a second.
    assertThat(selection.kept()).containsExactly(0, 2, 3, 4, 5, 6, 7, 9);
  }

  @Test
  void backlogsAddUp() {
    var selection = new SliceSelection(0, 0, true);
    for (double lost : new double[] {0.05, 0.05, 0, 0, 0, 0}) {
      selection.add(0.25, lost);
    }
    assertThat(selection.kept()).containsExactly(5);
  }
}
