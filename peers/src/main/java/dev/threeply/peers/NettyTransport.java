package dev.threeply.peers;

import io.netty.channel.IoHandlerFactory;
import io.netty.channel.ServerChannel;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.channel.epoll.EpollServerSocketChannel;
import io.netty.channel.kqueue.KQueue;
import io.netty.channel.kqueue.KQueueIoHandler;
import io.netty.channel.kqueue.KQueueServerSocketChannel;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;

/** How Netty talks to the kernel. */
record NettyTransport(
    String name, IoHandlerFactory handlers, Class<? extends ServerChannel> serverChannel) {
  /** Netty's native transport for this system, or Java's NIO where none loads. */
  static NettyTransport best() {
    if (Epoll.isAvailable()) {
      return new NettyTransport(
          "epoll", EpollIoHandler.newFactory(), EpollServerSocketChannel.class);
    }
    if (KQueue.isAvailable()) {
      return new NettyTransport(
          "kqueue", KQueueIoHandler.newFactory(), KQueueServerSocketChannel.class);
    }
    return new NettyTransport("NIO", NioIoHandler.newFactory(), NioServerSocketChannel.class);
  }
}
