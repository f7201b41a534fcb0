package dev.threeply.workshop.lesson;

import java.io.PrintWriter;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Prints one screen of 100 x 30 at a time, and waits for Enter if there is a keyboard. */
public final class Pager {
  static final int COLUMNS = 100;
  static final int ROWS = 30;

  /** A block is followed by an empty row, and the screen's last row is for the prompt. */
  private static final int TALLEST_BLOCK = ROWS - 2;

  private final PrintWriter out;
  private final Optional<UnaryOperator<String>> keyboard;
  private String title = "";
  private int usedRows;

  /** The keyboard shows a prompt, and gives the line that was typed. */
  public Pager(PrintWriter out, Optional<UnaryOperator<String>> keyboard) {
    this.out = out;
    this.keyboard = keyboard;
  }

  /** Begins the first screen. The title heads it, and every later one. */
  void begin(String title) {
    this.title = title;
    beginScreen();
  }

  /** Prints lines that belong together: on this screen if they fit, and else on the next. */
  void print(String block) {
    List<String> lines = block.replaceAll("(.{" + COLUMNS + "})(?=.)", "$1\n").lines().toList();
    if (usedRows > 1 && usedRows + lines.size() > TALLEST_BLOCK) {
      nextScreen();
    }
    for (String line : lines) {
      if (usedRows >= TALLEST_BLOCK) {
        nextScreen();
      }
      out.println(line);
      usedRows++;
    }
    out.println();
    usedRows++;
    out.flush();
  }

  void nextScreen() {
    ask("Press Enter to go on. ");
    beginScreen();
  }

  /** Begins a screen with no pause, because the reader has just answered a prompt. */
  void beginScreen() {
    out.println("== " + title + " " + "=".repeat(Math.max(0, COLUMNS - 5 - title.length())));
    usedRows = 1;
  }

  /** What was typed, which is nothing if there is no keyboard. */
  String ask(String prompt) {
    return keyboard.map(typed -> typed.apply(prompt).strip()).orElse("");
  }
}
