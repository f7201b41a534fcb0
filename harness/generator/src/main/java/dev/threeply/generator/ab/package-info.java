/** ApacheBench's requests, arithmetic and report, on threeply's load generator. */
@NullMarked
package dev.threeply.generator.ab;

import org.jspecify.annotations.NullMarked;
