/**
 * Small servers on other libraries, with the routes of the built-in workloads and none of their
 * code.
 */
@NullMarked
package dev.threeply.peers;

import org.jspecify.annotations.NullMarked;
