package dev.threeply.workshop.lab;

/** What the lab's clients ask for. */
enum Workload {
  TIMER("delay?ms=%s", "workloads/Waits#onTimer"),
  BACKEND("backend?calls=1&ms=%s", "workloads/BackendCalls#call"),
  BLOCKING("blocking?ms=%s", "workloads/Waits#declared,sleep"),
  HELLO("hello", "workloads/Hello#plain");

  private final String path;
  final String source;

  Workload(String path, String source) {
    this.path = path;
    this.source = source;
  }

  String path(int waitMs) {
    return path.replace("%s", Integer.toString(waitMs));
  }
}
