package dev.threeply.peers;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.threeply.peers.Site.Reply;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.DateFormatter;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.QueryStringDecoder;
import io.netty.util.AsciiString;
import io.netty.util.ResourceLeakDetector;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/** Netty on its native transport: timers on the loop, files on four workers. */
@ChannelHandler.Sharable
final class NettyPeer extends SimpleChannelInboundHandler<HttpObject> {
  private final Site site;
  private final Executor workers = Executors.newFixedThreadPool(4);
  private volatile AsciiString date = now();

  private NettyPeer(Site site) {
    this.site = site;
  }

  static void main(String[] args) throws Exception {
    ResourceLeakDetector.setLevel(ResourceLeakDetector.Level.DISABLED);
    new NettyPeer(Site.of(args)).serve();
  }

  private void serve() throws InterruptedException {
    NettyTransport transport = NettyTransport.best();
    var loops = new MultiThreadIoEventLoopGroup(site.threads(), transport.handlers());
    var _ = loops.scheduleAtFixedRate(() -> date = now(), 1, 1, SECONDS);
    new ServerBootstrap()
        .group(loops)
        .channel(transport.serverChannel())
        .option(ChannelOption.SO_BACKLOG, site.backlog())
        .childOption(ChannelOption.TCP_NODELAY, true)
        .childHandler(
            new ChannelInitializer<>() {
              @Override
              protected void initChannel(Channel channel) {
                channel.pipeline().addLast(new HttpServerCodec(), NettyPeer.this);
              }
            })
        .bind(site.address())
        .sync();
  }

  @Override
  protected void channelRead0(ChannelHandlerContext client, HttpObject message) {
    if (message.decoderResult().isFailure()) {
      var _ = client.close();
    } else if (message instanceof HttpRequest request) {
      route(client, request);
    }
  }

  private void route(ChannelHandlerContext client, HttpRequest request) {
    var target = new QueryStringDecoder(request.uri());
    switch (target.path()) {
      case "/", "/hello" -> send(client, request, Reply.HELLO);
      case "/delay" -> delay(client, request, target.parameters().get("ms"));
      case String path when Site.isFile(path) ->
          workers.execute(() -> send(client, request, site.file(path)));
      default -> send(client, request, Reply.NOT_FOUND);
    }
  }

  private void delay(ChannelHandlerContext client, HttpRequest request, @Nullable List<String> ms) {
    Optional<Duration> delay = Site.delay(ms == null ? null : ms.getFirst());
    if (delay.isEmpty()) {
      send(client, request, Reply.BAD_DELAY);
      return;
    }
    Runnable answer = () -> send(client, request, Reply.waited(delay.get()));
    var _ = client.executor().schedule(answer, delay.get().toNanos(), NANOSECONDS);
  }

  private void send(ChannelHandlerContext client, HttpRequest request, Reply reply) {
    var response =
        new DefaultFullHttpResponse(
            HttpVersion.HTTP_1_1,
            HttpResponseStatus.valueOf(reply.status()),
            Unpooled.wrappedBuffer(reply.body()));
    response
        .headers()
        .set(HttpHeaderNames.DATE, date)
        .set(HttpHeaderNames.CONTENT_TYPE, reply.type())
        .setInt(HttpHeaderNames.CONTENT_LENGTH, reply.body().length);
    if (HttpUtil.isKeepAlive(request)) {
      HttpUtil.setKeepAlive(response.headers(), request.protocolVersion(), true);
      var _ = client.writeAndFlush(response, client.voidPromise());
    } else {
      HttpUtil.setKeepAlive(response, false);
      client.writeAndFlush(response).addListener(ChannelFutureListener.CLOSE);
    }
  }

  /** A client that resets its connection is routine, and Netty would log a stack trace for each. */
  @Override
  public void exceptionCaught(ChannelHandlerContext client, Throwable cause) {
    if (!(cause instanceof IOException)) {
      client.fireExceptionCaught(cause);
    }
    var _ = client.close();
  }

  private static AsciiString now() {
    return new AsciiString(DateFormatter.format(Date.from(Instant.now())));
  }
}
