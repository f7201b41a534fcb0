/**
 * The comparison. A {@link Schedule} turns scenarios into {@link Visit}s, one for each fresh
 * server; a {@link Bench} checks, connects, warms and measures each level; {@link Comparison} runs
 * it all.
 */
@NullMarked
package dev.threeply.compare;

import org.jspecify.annotations.NullMarked;
