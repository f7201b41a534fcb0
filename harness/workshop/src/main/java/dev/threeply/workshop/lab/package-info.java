/** The lab: three engines under the same load, behind a local page with sliders. */
@NullMarked
package dev.threeply.workshop.lab;

import org.jspecify.annotations.NullMarked;
