package dev.threeply.serve;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.threeply.testing.Programs;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.net.URI;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FileRoutesTest {
  private static final List<String> ROUTES =
      List.of("/files", "/files-md5", "/stream", "/stream-md5", "/gunzip");
  private static final String TEXT =
      IntStream.range(0, 30_000).mapToObj(Integer::toString).collect(Collectors.joining("\n"));

  @TempDir static Path folder;
  private static Path root;
  private static Servers servers;

  @BeforeAll
  static void start() throws IOException {
    root = Files.createDirectory(folder.resolve("root"));
    Path secret =
        Files.writeString(
            Files.createDirectory(folder.resolve("root-private")).resolve("secret"), "s3cret");
    Files.writeString(root.resolve("a.txt"), TEXT);
    Files.writeString(root.resolve("empty"), "");
    Files.createDirectory(root.resolve("sub"));
    Files.writeString(Path.of(URI.create(root.toUri() + "sub/caf%C3%A9%20+%25.html")), "odd name");
    Files.createSymbolicLink(root.resolve("inside"), root.resolve("a.txt"));
    Files.createSymbolicLink(root.resolve("file-link"), secret);
    Files.createSymbolicLink(root.resolve("folder-link"), secret.getParent());
    Files.createSymbolicLink(root.resolve("loop"), root.resolve("loop"));
    for (String name : List.of(".env", ".git/config", ".well-known/.env", ".well-known/a.txt")) {
      Files.createDirectories(root.resolve(name).getParent());
      Files.writeString(root.resolve(name), name);
    }
    Files.createSymbolicLink(root.resolve("env-link"), root.resolve(".env"));
    try (var packed = new GZIPOutputStream(Files.newOutputStream(root.resolve("a.txt.gz")))) {
      packed.write(TEXT.getBytes(UTF_8));
    }
    Files.write(
        root.resolve("cut.gz"),
        Arrays.copyOf(Files.readAllBytes(root.resolve("a.txt.gz")), 40_000));
    try (var huge = new RandomAccessFile(root.resolve("huge").toFile(), "rw")) {
      huge.setLength(3L << 30);
    }
    servers =
        new Servers(
            Map.of("root", Files.createSymbolicLink(folder.resolve("alias"), root).toString()));
  }

  @AfterAll
  static void stop() {
    servers.close();
  }

  @EachEngine
  void servesNoHiddenFileExceptBelowWellKnown(String engine) throws Exception {
    for (String route : ROUTES) {
      for (String name : List.of(".env", "%2Eenv", ".git/config", ".well-known/.env", "env-link")) {
        assertThat(servers.on(engine).get(route + "/" + name).statusCode())
            .as(route + "/" + name)
            .isEqualTo(404);
      }
    }
    assertThat(servers.on(engine).get(ROUTES.getFirst() + "/.well-known/a.txt").body())
        .isEqualTo(".well-known/a.txt");
  }

  @EachEngine
  void sendsAFileWholeOrInChunksWithItsMd5(String engine) throws Exception {
    String md5 =
        Base64.getEncoder()
            .encodeToString(MessageDigest.getInstance("MD5").digest(TEXT.getBytes(UTF_8)));
    for (String route : ROUTES.subList(0, 4)) {
      HttpResponse<String> answer = servers.on(engine).get(route + "/a.txt");
      assertThat(answer.body()).as(route).isEqualTo(TEXT);
      assertThat(answer.headers().firstValue("Content-Type")).hasValue("text/plain");
      assertThat(answer.headers().firstValue("Transfer-Encoding").isPresent())
          .as(route)
          .isEqualTo(route.startsWith("/stream"));
      assertThat(answer.headers().firstValue("Content-MD5"))
          .as(route)
          .isEqualTo(Optional.of(md5).filter(_ -> route.endsWith("md5")));
      assertThat(servers.on(engine).get(route + "/empty").body()).isEmpty();
    }
  }

  @EachEngine
  void findsOddNamesAndFollowsLinksThatStayInside(String engine) throws Exception {
    assertThat(servers.on(engine).get("/files/sub/caf%C3%A9%20+%25.html").body())
        .isEqualTo("odd name");
    assertThat(servers.on(engine).get("/stream/inside").body()).isEqualTo(TEXT);
  }

  @EachEngine
  void nothingLeadsOutOfTheRoot(String engine) throws Exception {
    for (String route : ROUTES) {
      for (String path :
          List.of(
              "/../root-private/secret",
              "/%2e%2e/root-private/secret",
              "/..%2Froot-private%2Fsecret",
              "/sub/../../root-private/secret",
              "/" + folder + "/root-private/secret",
              "/file-link",
              "/folder-link/secret",
              "/loop",
              "/missing",
              "/a.txt/x",
              "/sub",
              "/",
              "",
              "/a.txt%00",
              "/" + "n".repeat(300))) {
        assertThat(servers.on(engine).raw(route + path))
            .as(route + path)
            .matches("(?s)HTTP/1.1 40[04] .*")
            .doesNotContain("s3cret");
      }
    }
  }

  @EachEngine
  void aPipeIsNotOpened(String engine) throws Exception {
    Shell.run(Programs.find("mkfifo"), root.resolve(engine));
    assertThat(servers.on(engine).get("/stream/" + engine).statusCode()).isEqualTo(404);
  }

  @EachEngine
  void inflatesAsItStreamsAndShowsDamage(String engine) throws Exception {
    Client client = servers.on(engine);
    assertThat(client.get("/gunzip/a.txt.gz").body()).isEqualTo(TEXT);
    assertThat(client.get("/gunzip/a.txt").statusCode()).isEqualTo(422);
    assertThatThrownBy(() -> client.get("/gunzip/cut.gz")).isInstanceOf(IOException.class);
  }

  @EachEngine
  void aFileThatShrinksWhileItStreamsBreaksTheResponse(String engine) throws Exception {
    for (String route : List.of("/stream/", "/stream-md5/")) {
      try (var file = new RandomAccessFile(root.resolve("shrinks-" + engine).toFile(), "rw")) {
        file.setLength(64 << 20);
        try (InputStream body = servers.on(engine).open(route + "shrinks-" + engine).body()) {
          assertThat(body.read()).isZero();
          file.setLength(0);
          assertThatThrownBy(() -> body.transferTo(OutputStream.nullOutputStream()))
              .as(route)
              .isInstanceOf(IOException.class);
        }
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "app.mjs, text/javascript",
    "app.js, text/javascript",
    "APP.MJS, text/javascript",
    "a.css, text/css",
    "a.wasm, application/wasm",
    "a.woff2, font/woff2",
    "a.woff, font/woff",
    "a.ttf, font/ttf",
    "a.otf, font/otf",
    "favicon.ico, image/vnd.microsoft.icon",
    "a.svg, image/svg+xml",
    "a.webp, image/webp",
    "a.json, application/json",
    "a.html#.png, image/png",
    "html, application/octet-stream"
  })
  void browsersGetTheMediaTypeOfAFile(String name, String type) throws Exception {
    Files.writeString(root.resolve(name), "");
    HttpResponse<String> answer =
        servers.on("event-loop").get("/files/" + name.replace("#", "%23"));
    assertThat(answer.headers().firstValue("Content-Type")).hasValue(type);
  }

  @EachEngine
  void refusesToReadAHugeFileWholeOrToWriteAny(String engine) throws Exception {
    Client client = servers.on(engine);
    assertThat(client.raw("/files/huge")).startsWith("HTTP/1.1 413").contains("use /stream");
    assertThat(
            client
                .send(client.request("/files/a.txt").PUT(BodyPublishers.ofString("x")))
                .statusCode())
        .isEqualTo(405);
  }

  @Test
  void withoutARootTheFilesAreTheSampleAndNotTheCurrentFolder() throws Exception {
    try (var sample = new Servers(Map.of())) {
      Client client = sample.on("event-loop");
      assertThat(client.get("/files/pom.xml").statusCode()).isEqualTo(404);
      assertThat(client.get("/files/hello.txt").body()).hasSize(15);
      assertThat(client.get("/files/small.txt").body().length()).isEqualTo(64 << 10);
      assertThat(client.get("/gunzip/medium.txt.gz").body().length()).isEqualTo(1 << 20);
      assertThat(client.get("/stream/large.txt").body().length()).isEqualTo(8 << 20);
    }
  }
}
