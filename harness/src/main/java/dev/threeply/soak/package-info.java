/** A long run of mixed and broken traffic, to find wrong answers and leaks. */
@NullMarked
package dev.threeply.soak;

import org.jspecify.annotations.NullMarked;
