package dev.threeply.workshop.timeline;

import dev.threeply.api.Activity;

/** A thread's report that it has turned to an activity, at a reading of the JVM's clock. */
record Mark(int request, Activity activity, Thread thread, long nanos) {}
