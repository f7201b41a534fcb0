package dev.threeply.generator.transport;

import java.net.ProtocolException;
import java.nio.ByteBuffer;

/** Reads a status line and headers, and notes only what frames the body or ends the connection. */
final class ResponseHead {
  private enum Field {
    CONTENT_LENGTH("content-length:"),
    TRANSFER_ENCODING("transfer-encoding:"),
    CONNECTION("connection:"),
    OTHER("");

    private final String label;

    Field(String label) {
      this.label = label;
    }
  }

  private static final Field[] KNOWN = {
    Field.CONTENT_LENGTH, Field.TRANSFER_ENCODING, Field.CONNECTION
  };

  private final LineBuffer lines = new LineBuffer();

  /** The field that a folded line would continue. */
  private Field field = Field.OTHER;

  int status;
  boolean isHttp10;
  boolean hasLength;
  long length;
  boolean hasCoding;
  boolean isChunked;
  boolean saysClose;
  boolean saysKeepAlive;

  void clear() {
    lines.clear();
    field = Field.OTHER;
    status = 0;
    hasLength = false;
    hasCoding = false;
    isChunked = false;
    saysClose = false;
    saysKeepAlive = false;
  }

  /** Consumes bytes up to the end of the head, and tells whether it got there. */
  boolean read(ByteBuffer in) throws ProtocolException {
    while (lines.read(in)) {
      if (lines.length() == 0) {
        if (status != 0) {
          return true;
        }
      } else if (status == 0) {
        readStatusLine();
      } else {
        readField();
      }
    }
    return false;
  }

  String text() {
    return lines.text();
  }

  private void readStatusLine() throws ProtocolException {
    if (!lines.has(0, "http/1.") || lines.at(8) != ' ') {
      throw new ProtocolException("not HTTP/1.x");
    }
    isHttp10 = lines.at(7) == '0';
    long code = lines.number(lines.nextItem(8), 10, "status");
    if (code < 100 || code > 999) {
      throw new ProtocolException("bad status");
    }
    status = (int) code;
  }

  private void readField() throws ProtocolException {
    boolean folded = LineBuffer.isSpace(lines.at(0));
    if (!folded) {
      field = fieldOfLine();
    }
    if (field == Field.OTHER) {
      return;
    }
    int item = lines.nextItem(folded ? 0 : field.label.length());
    while (item < lines.length()) {
      readItem(item);
      item = lines.nextItem(lines.itemEnd(item));
    }
  }

  private Field fieldOfLine() {
    for (Field known : KNOWN) {
      // The colon's place rules out most lines at once.
      if (lines.at(known.label.length() - 1) == ':' && lines.has(0, known.label)) {
        return known;
      }
    }
    return Field.OTHER;
  }

  private void readItem(int item) throws ProtocolException {
    switch (field) {
      case CONTENT_LENGTH -> {
        long stated = lines.number(item, 10, "Content-Length");
        if (hasLength && stated != length) {
          throw new ProtocolException("two different Content-Lengths");
        }
        hasLength = true;
        length = stated;
      }
      case TRANSFER_ENCODING -> {
        hasCoding = true;
        isChunked = lines.isItem(item, "chunked");
      }
      case CONNECTION -> {
        saysClose |= lines.isItem(item, "close");
        saysKeepAlive |= lines.isItem(item, "keep-alive");
      }
      case OTHER -> {}
    }
  }
}
