/** A small shop to try threeply on. Its properties are in application.properties. */
@NullMarked
package com.example.shop;

import org.jspecify.annotations.NullMarked;
