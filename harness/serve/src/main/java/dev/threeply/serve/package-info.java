/** Starts an engine with the built-in workloads or a user's handler, and all that they need. */
@NullMarked
package dev.threeply.serve;

import org.jspecify.annotations.NullMarked;
