/** Lets the JIT compile the generator before a measurement, without a request to the target. */
@NullMarked
package dev.threeply.generator.warmup;

import org.jspecify.annotations.NullMarked;
