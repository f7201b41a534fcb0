/**
 * The server side of a comparison, as the harness sees it: launch a server here or on a second
 * machine, and ask for its figures over a pair of pipes.
 */
@NullMarked
package dev.threeply.hosting;

import org.jspecify.annotations.NullMarked;
