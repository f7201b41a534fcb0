package dev.threeply.workshop.lesson;

import dev.threeply.workshop.Wording;

/**
 * What a lesson says will happen, and whether it did. The explanation is shown only if it did, so
 * it never stands beside figures that contradict it.
 *
 * @param text completes "This run shows that ..."
 * @param likelyCause why a run might not show it
 */
record Claim(String text, boolean held, String explanation, String likelyCause) {
  /** A claim that fails mostly when the machine is busy. */
  static Claim that(String text, boolean held) {
    return new Claim(
        text, held, "", "other programs are using the processor ('threeply doctor' checks that)");
  }

  /** Each {@code %s} takes a figure. */
  Claim because(String reason, Object... figures) {
    return new Claim(text, held, Wording.say(reason, figures), likelyCause);
  }

  Claim failsWhen(String cause) {
    return new Claim(text, held, explanation, cause);
  }
}
