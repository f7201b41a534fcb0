package dev.threeply.workshop.doctor;

import dev.threeply.workshop.Wording;
import java.util.Locale;

/** What one check found, and what to do about it. */
public record Diagnosis(String subject, State state, String finding, String remedy) {
  public enum State {
    OK,
    /** Everything runs, but something is left out or less exact. */
    NOTE,
    /** Lessons would fail, or figures would mislead. */
    FIX
  }

  static Diagnosis of(String subject, State state, String finding, String remedyUnlessOk) {
    return new Diagnosis(subject, state, finding, state == State.OK ? "" : remedyUnlessOk);
  }

  public String text() {
    String line =
        "%-5s %-12s %s".formatted(state.name().toLowerCase(Locale.ROOT), subject, finding);
    return remedy.isEmpty()
        ? line
        : line + "\n" + Wording.wrapped(remedy).indent(19).stripTrailing();
  }
}
