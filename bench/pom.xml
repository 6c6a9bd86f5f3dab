<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.diflo</groupId>
    <artifactId>diflo</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>diflo-bench</artifactId>
  <description>Benchmarks of speed and detection quality.</description>

  <dependencies>
    <dependency>
      <groupId>io.diflo</groupId>
      <artifactId>diflo-node</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.diflo</groupId>
      <artifactId>diflo-sim</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.diflo</groupId>
      <artifactId>diflo-paper</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
