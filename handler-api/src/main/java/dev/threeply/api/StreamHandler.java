package dev.threeply.api;

/** Serves raw TCP: turns what a client sends into what it receives. */
@FunctionalInterface
public interface StreamHandler {
  /** Called once for each connection, which closes when the result ends. It must not block. */
  Body connect(Body input) throws Exception;
}
