package dev.threeply.core;

import dev.threeply.api.Task;
import java.util.function.Consumer;

/** An engine's way to perform a task while the task that started it goes on. */
@FunctionalInterface
public interface BackgroundRunner {
  /** Returns at once, and throws if the task can't be started. */
  void start(Task<?> task, Cancellation cancellation, Consumer<Task.Outcome<?>> whenEnded);
}
