package dev.threeply.serve;

/** What a server speaks. */
public enum Protocol {
  HTTP,
  ECHO,
  ECHO_UPCASE
}
