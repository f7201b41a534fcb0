/** What every engine needs and no handler does. */
@NullMarked
package dev.threeply.spi;

import org.jspecify.annotations.NullMarked;
