/** What this machine allows and what its processes use. A figure that it can't give is empty. */
@NullMarked
package dev.threeply.machine;

import org.jspecify.annotations.NullMarked;
