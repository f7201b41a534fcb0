/**
 * Profiles a running JVM from outside: where its requests wait, which of its own methods take the
 * CPU, and what pins its virtual threads.
 *
 * <p>CPU samples and pinning come from Flight Recorder. Waits come from thread dumps, because
 * Flight Recorder has no event for a virtual thread that parks and leaves its carrier, and that is
 * how one waits for a pooled connection, a {@code ReentrantLock} or a future.
 */
@NullMarked
package dev.threeply.hosting.profile;

import org.jspecify.annotations.NullMarked;
