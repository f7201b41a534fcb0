package dev.threeply.api;

/** Straight-line code for {@link Handler#blocking}. It may block, and may await any task. */
@FunctionalInterface
public interface BlockingHandler {
  Response handle(Request request) throws Exception;
}
