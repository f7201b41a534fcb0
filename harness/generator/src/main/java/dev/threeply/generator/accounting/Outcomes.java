package dev.threeply.generator.accounting;

/** What became of some requests. Always: started = ok + errors + timeouts + unfinished. */
public record Outcomes(long started, long ok, long errors, long timeouts, long unfinished) {}
