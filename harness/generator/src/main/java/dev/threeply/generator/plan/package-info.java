/** What to send, to whom and at what pace, and what counts as a good response. */
@NullMarked
package dev.threeply.generator.plan;

import org.jspecify.annotations.NullMarked;
