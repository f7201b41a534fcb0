/** A long run of mixed and broken traffic, to find wrong answers and leaks. */
@NullMarked
package dev.threeply.compare.soak;

import org.jspecify.annotations.NullMarked;
