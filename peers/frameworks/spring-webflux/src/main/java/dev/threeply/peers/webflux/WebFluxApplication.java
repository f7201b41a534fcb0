package dev.threeply.peers.webflux;

import io.netty.channel.ChannelOption;
import java.util.List;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.SpringBootVersion;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.reactor.netty.NettyServerCustomizer;
import org.springframework.context.annotation.Bean;

/** Spring WebFlux on Reactor Netty. */
@SpringBootApplication
public class WebFluxApplication {
  public static void main(String[] args) {
    if (List.of(args).contains("--version")) {
      System.out.println("Spring Boot " + SpringBootVersion.getVersion());
    } else {
      SpringApplication.run(WebFluxApplication.class, args);
    }
  }

  @Bean
  NettyServerCustomizer backlog(@Value("${backlog}") int backlog) {
    return server -> server.option(ChannelOption.SO_BACKLOG, backlog);
  }
}
