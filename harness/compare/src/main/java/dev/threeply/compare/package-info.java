/**
 * The comparison. A {@link Schedule} turns scenarios into {@link ServerRun}s, one for each fresh
 * server. {@link LevelMeasurement} checks, connects, warms and measures each level, and {@link
 * Comparison} runs it all.
 */
@NullMarked
package dev.threeply.compare;

import org.jspecify.annotations.NullMarked;
