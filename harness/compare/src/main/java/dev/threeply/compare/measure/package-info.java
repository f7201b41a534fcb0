/** Measures one level on one server. Start reading at {@link LevelMeasurement}. */
@NullMarked
package dev.threeply.compare.measure;

import org.jspecify.annotations.NullMarked;
