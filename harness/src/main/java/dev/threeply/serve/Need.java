package dev.threeply.serve;

/** What the workloads need, and {@code serve} sets up by itself unless an option gives it. */
enum Need {
  FILES(Option.ROOT),
  BACKEND(Option.UPSTREAM),
  DATABASE(Option.JDBC_URL),
  CPU(Option.CPU_SPEED);

  final Option givenBy;

  Need(Option givenBy) {
    this.givenBy = givenBy;
  }
}
