package dev.threeply.api;

import java.net.URI;

/**
 * A request to another server, for {@link Task#fetch(Call)}. The engine sets its length or sends it
 * in chunks, and adds Host unless there is one.
 */
public record Call(String method, URI url, Headers headers, Body body) {
  public Call {
    HttpSyntax.checkToken("a method", method);
    if (!"http".equalsIgnoreCase(url.getScheme()) || url.getHost() == null) {
      throw new IllegalArgumentException(
          "fetch takes URLs like http://host/path: for https, give Task.from a java.net.http call");
    }
    if (url.getRawUserInfo() != null) {
      throw new IllegalArgumentException("send credentials in an Authorization header, not a URL");
    }
  }

  public static Call get(URI url) {
    return new Call("GET", url, Headers.NONE, Body.empty());
  }

  public static Call post(URI url, Body body) {
    return new Call("POST", url, Headers.NONE, body);
  }

  public Call withHeader(String name, String value) {
    return new Call(method, url, headers.with(name, value), body);
  }
}
