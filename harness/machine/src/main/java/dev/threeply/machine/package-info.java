/**
 * What this machine allows and what its processes use, where a figure that it can't give is empty.
 * Also child processes, and temporary folders.
 */
@NullMarked
package dev.threeply.machine;

import org.jspecify.annotations.NullMarked;
