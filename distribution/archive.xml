<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <!-- It holds one platform's native libraries, so its name says which. -->
  <id>${host.platform}</id>
  <formats><format>tar.gz</format></formats>

  <files>
    <file><source>../job-jar/target/augstream-job.jar</source></file>
    <file><source>../job-jar/worker.options</source></file>
  </files>

  <fileSets>
    <fileSet>
      <directory>..</directory>
      <outputDirectory>.</outputDirectory>
      <includes><include>bin/augstream</include></includes>
      <fileMode>0755</fileMode>
    </fileSet>
    <fileSet>
      <directory>..</directory>
      <outputDirectory>.</outputDirectory>
      <includes>
        <include>README.md</include>
        <include>CHANGELOG.md</include>
        <include>docs/**</include>
        <include>pipelines/**</include>
        <include>dashboards/**</include>
        <include>k8s/**</include>
        <include>clients/python/**</include>
      </includes>
      <excludes>
        <exclude>**/__pycache__/**</exclude>
        <exclude>**/.*/**</exclude>
        <exclude>**/*.egg-info/**</exclude>
        <exclude>**/build/**</exclude>
        <exclude>**/node_modules/**</exclude>
      </excludes>
    </fileSet>
    <!-- Where bash-completion looks, given the bin folder on PATH. -->
    <fileSet>
      <directory>${project.build.directory}/completion</directory>
      <outputDirectory>share/bash-completion/completions</outputDirectory>
    </fileSet>
  </fileSets>

  <dependencySets>
    <dependencySet>
      <outputDirectory>lib</outputDirectory>
      <useProjectArtifact>false</useProjectArtifact>
      <fileMode>0644</fileMode>
      <!-- The job jar holds these, which are most of its size, and ends the launcher's class path. -->
      <excludes>
        <exclude>org.bytedeco:*:jar:${host.platform}:*</exclude>
        <exclude>org.jcuda:jcuda-natives</exclude>
        <exclude>org.apache.kafka:kafka-clients</exclude>
        <exclude>com.github.luben:zstd-jni</exclude>
      </excludes>
    </dependencySet>
  </dependencySets>
</assembly>
