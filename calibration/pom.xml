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
  <artifactId>diflo-calibration</artifactId>
  <description>Statistics on scores: split conformal prediction and the stop rule.</description>

  <dependencies>
    <dependency>
      <groupId>org.hipparchus</groupId>
      <artifactId>hipparchus-core</artifactId>
      <version>4.0.3</version>
    </dependency>
  </dependencies>
</project>
