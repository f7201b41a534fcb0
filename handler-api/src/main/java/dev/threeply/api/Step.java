package dev.threeply.api;

/** A function that may throw. It must not block: that is what {@link Task#blocking} is for. */
@FunctionalInterface
public interface Step<A, B> {
  B apply(A value) throws Exception;
}
