package dev.threeply.workshop.timeline;

import dev.threeply.api.Activity;

/** Says that a thread began an activity for a request, at this {@link System#nanoTime}. */
record Mark(int request, Activity activity, Thread thread, long nanos) {}
