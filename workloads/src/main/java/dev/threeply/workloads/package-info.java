/** The talk's programs, each written once for every engine. Start at {@link Workloads}. */
@NullMarked
package dev.threeply.workloads;

import org.jspecify.annotations.NullMarked;
