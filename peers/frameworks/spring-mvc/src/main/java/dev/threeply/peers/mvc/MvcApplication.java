package dev.threeply.peers.mvc;

import java.util.List;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.SpringBootVersion;
import org.springframework.boot.autoconfigure.SpringBootApplication;

/** Spring MVC on Tomcat. One property chooses between Tomcat's pool and virtual threads. */
@SpringBootApplication
public class MvcApplication {
  public static void main(String[] args) {
    if (List.of(args).contains("--version")) {
      System.out.println("Spring Boot " + SpringBootVersion.getVersion());
    } else {
      SpringApplication.run(MvcApplication.class, args);
    }
  }
}
