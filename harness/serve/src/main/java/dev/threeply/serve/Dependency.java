package dev.threeply.serve;

/** What the workloads need, and {@code serve} sets up by itself unless an option gives it. */
enum Dependency {
  FILES(Option.ROOT),
  BACKEND(Option.UPSTREAM),
  DATABASE(Option.JDBC_URL),
  CPU(Option.CPU_SPEED);

  final Option givenBy;

  Dependency(Option givenBy) {
    this.givenBy = givenBy;
  }
}
