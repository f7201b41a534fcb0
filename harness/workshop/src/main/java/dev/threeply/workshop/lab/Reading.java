package dev.threeply.workshop.lab;

import dev.threeply.generator.accounting.Figures;
import java.util.List;

/** What one look at an engine finds. Only an engine that serves the current load has figures. */
sealed interface Reading {
  enum Missing implements Reading {
    /** The settings are new, and there is too little of their load to measure. */
    STARTING,
    /** The process has ended, and its replacement has no figures yet. */
    DEAD
  }

  /**
   * The load's figures, and what the engine's process uses now.
   *
   * @param sinceLast the requests that ended since the reading before
   * @param lastSecond those, and the ones of the reading before
   * @param rate see {@link ResponseRate}
   */
  record Live(Figures sinceLast, Figures lastSecond, double rate, double rssMib, int threads)
      implements Reading {
    /** One reading that covers the time of both. */
    Live followedBy(Live next) {
      return new Live(
          Figures.concat(List.of(sinceLast, next.sinceLast)),
          next.lastSecond,
          next.rate,
          next.rssMib,
          next.threads);
    }
  }
}
