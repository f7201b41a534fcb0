<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.threeply</groupId>
    <artifactId>threeply</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>peers</artifactId>
  <description>Other servers to compare with</description>
</project>
