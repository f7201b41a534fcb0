package dev.threeply.workshop.lesson;

/** What a lesson says will happen, whether it did, and the likeliest reason if it didn't. */
public record Claim(String text, boolean held, String otherwise) {
  static final String BUSY = "other programs are using the cores: run 'threeply doctor'";
}
