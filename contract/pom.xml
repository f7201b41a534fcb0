<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.threeply</groupId>
    <artifactId>threeply</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>contract</artifactId>
  <description>The tests that every engine passes</description>

  <dependencies>
    <dependency>
      <groupId>dev.threeply</groupId>
      <artifactId>blocking-threadpool</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.threeply</groupId>
      <artifactId>event-loop</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.threeply</groupId>
      <artifactId>virtual-threads</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <version>${slf4j.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
