package dev.threeply.workshop.lab;

/** What the lab's clients ask for. */
enum Workload {
  BACKEND("backend call", "backend?calls=1&ms=%s", "workloads/BackendCalls#call"),
  TIMER("timer", "delay?ms=%s", "workloads/Waits#onTimer"),
  BLOCKING("blocking code", "blocking?ms=%s", "workloads/Waits#declared,sleep"),
  HELLO("hello", "hello", "workloads/Hello#plain");

  final String words;
  private final String path;
  final String source;

  Workload(String words, String path, String source) {
    this.words = words;
    this.path = path;
    this.source = source;
  }

  String path(int waitMs) {
    return path.replace("%s", Integer.toString(waitMs));
  }
}
