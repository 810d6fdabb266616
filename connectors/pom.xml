<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.augstream</groupId>
    <artifactId>augstream</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>augstream-connectors</artifactId>
  <description>Batch and tensor formats, dataset readers, the Kafka source and sink</description>

  <dependencies>
    <dependency>
      <groupId>io.augstream</groupId>
      <artifactId>augstream-operators</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
