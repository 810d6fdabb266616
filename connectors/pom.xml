<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.augstream</groupId>
    <artifactId>augstream</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>augstream-connectors</artifactId>
  <description>Batch and tensor formats, and dataset readers</description>

  <dependencies>
    <dependency>
      <groupId>io.augstream</groupId>
      <artifactId>augstream-operators</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-compress</artifactId>
      <version>1.26.0</version>
      <scope>test</scope>
    </dependency>
    <!-- Commons Compress needs this, and its pom omits it. -->
    <dependency>
      <groupId>commons-codec</groupId>
      <artifactId>commons-codec</artifactId>
      <version>1.19.0</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
