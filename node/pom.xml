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
  <artifactId>diflo-node</artifactId>
  <description>The monitor, its replay, and the ROS 2 node around it.</description>

  <dependencies>
    <dependency>
      <groupId>io.diflo</groupId>
      <artifactId>diflo-model</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>net.java.dev.jna</groupId>
      <artifactId>jna</artifactId>
    </dependency>
    <dependency>
      <groupId>io.diflo</groupId>
      <artifactId>diflo-msgs</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.eclipse.paho</groupId>
      <artifactId>org.eclipse.paho.client.mqttv3</artifactId>
      <version>1.2.5</version>
    </dependency>
    <!-- For PEM private keys, of whose three common forms the JDK reads one. -->
    <dependency>
      <groupId>org.bouncycastle</groupId>
      <artifactId>bcpkix-jdk18on</artifactId>
      <version>1.87</version>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
    </dependency>
    <dependency>
      <groupId>io.diflo</groupId>
      <artifactId>diflo-sim</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.mockito</groupId>
      <artifactId>mockito-core</artifactId>
      <version>5.24.0</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.awaitility</groupId>
      <artifactId>awaitility</artifactId>
      <version>4.4.0</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- rcljava is on no Maven repository. The formatter and Checkstyle read its users all the same. -->
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <excludes>
            <exclude>io/diflo/node/rcljava/**</exclude>
          </excludes>
        </configuration>
      </plugin>
      <!-- The tests speak real DDS, so a machine without the library gets a private copy. -->
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.5.0</version>
        <executions>
          <execution>
            <id>provide-dds</id>
            <phase>process-test-classes</phase>
            <goals><goal>exec</goal></goals>
            <configuration>
              <executable>sh</executable>
              <arguments>
                <argument>${diflo.root}/scripts/provide-dds</argument>
              </arguments>
              <skip>${skipTests}</skip>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- A sourced ROS 2 workspace names its jars in CLASSPATH. If rcljava is among them, use it. -->
    <profile>
      <id>rcljava</id>
      <activation>
        <property><name>env.CLASSPATH</name></property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-antrun-plugin</artifactId>
            <version>3.1.0</version>
            <executions>
              <execution>
                <id>find-rcljava</id>
                <phase>generate-sources</phase>
                <goals><goal>run</goal></goals>
                <configuration>
                  <exportAntProperties>true</exportAntProperties>
                  <target>
                    <condition property="rcljava.jars" value="${env.CLASSPATH}" else="">
                      <contains string="${env.CLASSPATH}" substring="/rcljava.jar"/>
                    </condition>
                    <condition property="rcljava.excluded" value="io/diflo/node/rcljava/**" else="none">
                      <equals arg1="${rcljava.jars}" arg2=""/>
                    </condition>
                    <!-- Last, since the workspace has an older SLF4J. -->
                    <pathconvert property="rcljava.compileClasspath">
                      <path refid="maven.compile.classpath"/>
                      <path path="${rcljava.jars}"/>
                    </pathconvert>
                    <pathconvert property="rcljava.testJars" pathsep=",">
                      <path path="${rcljava.jars}"/>
                    </pathconvert>
                  </target>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <excludes>
                <exclude>${rcljava.excluded}</exclude>
              </excludes>
            </configuration>
            <executions>
              <execution>
                <id>default-compile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>-classpath</arg>
                    <arg>${rcljava.compileClasspath}</arg>
                  </compilerArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <configuration>
              <additionalClasspathElements>
                <element>${rcljava.testJars}</element>
              </additionalClasspathElements>
              <!-- rcl reads these from the environment alone. -->
              <environmentVariables>
                <ROS_DOMAIN_ID>59</ROS_DOMAIN_ID>
                <ROS_LOCALHOST_ONLY>1</ROS_LOCALHOST_ONLY>
                <ROS_AUTOMATIC_DISCOVERY_RANGE>LOCALHOST</ROS_AUTOMATIC_DISCOVERY_RANGE>
                <ROS_DISCOVERY_SERVER></ROS_DISCOVERY_SERVER>
                <ROS_STATIC_PEERS></ROS_STATIC_PEERS>
                <CYCLONEDDS_URI></CYCLONEDDS_URI>
              </environmentVariables>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
