/** Scenarios: what to measure, and the TOML files that say so. */
@NullMarked
package dev.threeply.compare.scenario;

import org.jspecify.annotations.NullMarked;
