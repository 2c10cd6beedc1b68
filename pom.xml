<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>io.github.retick</groupId>
  <artifactId>retick</artifactId>
  <version>0.3.0</version>

  <name>Retick</name>
  <description>Undo, input history, exact replays, time rewind, ghosts and lockstep play for any Java game loop.</description>
  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0</url>
    </license>
  </licenses>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <jackson.version>2.23.0</jackson.version>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <project.build.outputTimestamp>2026-12-25T00:00:00Z</project.build.outputTimestamp>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>org.junit</groupId>
        <artifactId>junit-bom</artifactId>
        <version>5.14.5</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <!-- Jackson 3 needs a newer Android than most phones run. -->
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
      <version>${jackson.version}</version>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
      <version>2.0.20</version>
    </dependency>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <version>1.0.1</version>
      <scope>provided</scope>
    </dependency>

    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik</artifactId>
      <version>1.9.3</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.5.1</version>
      <scope>test</scope>
    </dependency>
    <!-- Engines that were not written for Capture, to try it on. -->
    <dependency>
      <groupId>org.dyn4j</groupId>
      <artifactId>dyn4j</artifactId>
      <version>5.0.2</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.jbox2d</groupId>
      <artifactId>jbox2d-library</artifactId>
      <version>2.2.1.1</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.badlogicgames.ashley</groupId>
      <artifactId>ashley</artifactId>
      <version>1.7.4</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.badlogicgames.gdx</groupId>
      <artifactId>gdx</artifactId>
      <version>1.14.2</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.google.guava</groupId>
      <artifactId>guava</artifactId>
      <version>33.5.0-jre</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-jdk14</artifactId>
      <version>2.0.20</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.5.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.16.0</version>
        <executions>
          <execution>
            <id>default-testCompile</id>
            <configuration>
              <useModulePath>false</useModulePath>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.6.1</version>
        <configuration>
          <useModulePath>false</useModulePath>
          <includes>
            <include>**/*Test.java</include>
            <include>**/*Properties.java</include>
          </includes>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <version>3.5.1</version>
      </plugin>
      <plugin>
        <artifactId>maven-install-plugin</artifactId>
        <version>3.2.0</version>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- On unless -Dquick is given, which the run scripts do to build the JAR alone. -->
    <profile>
      <id>checks</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <executions>
              <execution>
                <id>default-compile</id>
                <configuration>
                  <compilerArgs>
                    <!-- The exports lint wants JSpecify to be transitive, which breaks consumers on the module path. -->
                    <arg>-Xlint:all,-exports</arg>
                    <arg>-Werror</arg>
                    <arg>-XDcompilePolicy=simple</arg>
                    <arg>--should-stop=ifError=FLOW</arg>
                    <!-- Error Prone does not know @hidden. Doclint checks the tags. -->
                    <arg>-Xplugin:ErrorProne -Xep:InvalidBlockTag:OFF -Xep:NullAway:ERROR -XepOpt:NullAway:OnlyNullMarked=true</arg>
                  </compilerArgs>
                  <annotationProcessorPaths>
                    <path>
                      <groupId>com.google.errorprone</groupId>
                      <artifactId>error_prone_core</artifactId>
                      <version>2.42.0</version>
                    </path>
                    <path>
                      <groupId>com.uber.nullaway</groupId>
                      <artifactId>nullaway</artifactId>
                      <version>0.14.4</version>
                    </path>
                  </annotationProcessorPaths>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <groupId>com.diffplug.spotless</groupId>
            <artifactId>spotless-maven-plugin</artifactId>
            <version>3.11.0</version>
            <configuration>
              <java>
                <includes>
                  <include>src/**/*.java</include>
                  <include>examples/src/**/*.java</include>
                  <include>benchmarks/src/**/*.java</include>
                  <include>.ci/toolchains/src/**/*.java</include>
                </includes>
                <palantirJavaFormat>
                  <version>2.103.0</version>
                </palantirJavaFormat>
              </java>
            </configuration>
            <executions>
              <execution>
                <goals>
                  <goal>check</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-checkstyle-plugin</artifactId>
            <version>3.6.0</version>
            <configuration>
              <configLocation>src/build/checkstyle.xml</configLocation>
              <sourceDirectories>
                <directory>src</directory>
                <directory>examples/src</directory>
                <directory>benchmarks/src</directory>
                <directory>.ci/toolchains/src</directory>
              </sourceDirectories>
              <!-- Checkstyle cannot parse it. -->
              <excludes>**/module-info.java</excludes>
            </configuration>
            <dependencies>
              <dependency>
                <groupId>com.puppycrawl.tools</groupId>
                <artifactId>checkstyle</artifactId>
                <version>12.3.1</version>
              </dependency>
            </dependencies>
            <executions>
              <execution>
                <goals>
                  <goal>check</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>animal-sniffer-maven-plugin</artifactId>
            <version>1.28</version>
            <configuration>
              <signature>
                <groupId>com.toasttab.android</groupId>
                <artifactId>gummy-bears-api-26</artifactId>
                <version>0.12.0</version>
              </signature>
              <ignores>
                <!-- Android's build tools rewrite records. -->
                <ignore>java.lang.Record</ignore>
                <!-- Android has it, but the check cannot match the signature of a call to invokeExact. -->
                <ignore>java.lang.invoke.MethodHandle</ignore>
              </ignores>
              <annotations>
                <annotation>io.github.retick.internal.NotOnAndroid</annotation>
              </annotations>
            </configuration>
            <executions>
              <execution>
                <phase>verify</phase>
                <goals>
                  <goal>check</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-source-plugin</artifactId>
            <version>3.4.0</version>
            <executions>
              <execution>
                <goals>
                  <goal>jar-no-fork</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-javadoc-plugin</artifactId>
            <version>3.12.0</version>
            <configuration>
              <!-- Checkstyle demands the comments; tags that only repeat a parameter's name are not wanted. -->
              <doclint>all,-missing</doclint>
              <failOnWarnings>true</failOnWarnings>
              <quiet>true</quiet>
            </configuration>
            <executions>
              <execution>
                <goals>
                  <goal>jar</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- Fuzzes the file readers: mvn -Pfuzz -Dquick test-compile exec:exec -Dfuzz.seconds=60
         With -Dfuzz.target=state.Capture, it fuzzes the load of a capture from bytes. -->
    <profile>
      <id>fuzz</id>
      <properties>
        <fuzz.seconds>60</fuzz.seconds>
        <fuzz.target>format.Reader</fuzz.target>
      </properties>
      <dependencies>
        <dependency>
          <groupId>com.code-intelligence</groupId>
          <artifactId>jazzer</artifactId>
          <version>0.30.0</version>
          <scope>test</scope>
        </dependency>
      </dependencies>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <version>3.6.4</version>
            <configuration>
              <executable>${java.home}/bin/java</executable>
              <workingDirectory>${project.build.directory}</workingDirectory>
              <classpathScope>test</classpathScope>
              <arguments>
                <argument>-Xmx256m</argument>
                <argument>-classpath</argument>
                <classpath/>
                <argument>com.code_intelligence.jazzer.Jazzer</argument>
                <argument>--target_class=io.github.retick.${fuzz.target}Fuzzer</argument>
                <argument>--target_args=corpus-${fuzz.target}</argument>
                <argument>--instrumentation_includes=io.github.retick.**</argument>
                <argument>-max_total_time=${fuzz.seconds}</argument>
                <argument>-timeout=10</argument>
                <argument>corpus-${fuzz.target}</argument>
              </arguments>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- Mutation testing: mvn -Ppit -Dquick test-compile pitest:mutationCoverage -->
    <profile>
      <id>pit</id>
      <properties>
        <pit.packages>io.github.retick.undo.*,io.github.retick.replay.*,io.github.retick.keyframe.*,io.github.retick.format.*,io.github.retick.net.*</pit.packages>
      </properties>
      <build>
        <plugins>
          <plugin>
            <groupId>org.pitest</groupId>
            <artifactId>pitest-maven</artifactId>
            <version>1.30.2</version>
            <dependencies>
              <dependency>
                <groupId>org.pitest</groupId>
                <artifactId>pitest-junit5-plugin</artifactId>
                <version>1.2.3</version>
              </dependency>
            </dependencies>
            <configuration>
              <targetClasses>${pit.packages}</targetClasses>
              <targetTests>${pit.packages}</targetTests>
              <!-- These start a JVM, compile or sweep a file, which for each mutant would take hours. -->
              <excludedGroups>slow</excludedGroups>
              <excludedTestClasses>io.github.retick.format.GeneratedTypeProperties</excludedTestClasses>
              <mutationThreshold>85</mutationThreshold>
              <threads>2</threads>
              <timeoutConstant>2000</timeoutConstant>
              <outputFormats>HTML,CSV</outputFormats>
              <!-- Each mutant undoes what the JIT has compiled, so its slower tier never pays. -->
              <jvmArgs>-Xmx1g,-XX:TieredStopAtLevel=1,-XX:+UseSerialGC</jvmArgs>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- Reports how the API differs from that of an earlier commit: mvn -Pjapicmp -Dbaseline=COMMIT -Dquick -DskipTests verify -->
    <profile>
      <id>japicmp</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-antrun-plugin</artifactId>
            <version>3.2.0</version>
            <executions>
              <execution>
                <phase>package</phase>
                <goals>
                  <goal>run</goal>
                </goals>
                <configuration>
                  <target>
                    <fail unless="baseline" message="Name the commit to compare with: -Dbaseline=COMMIT"/>
                    <property name="old" location="${project.build.directory}/baseline"/>
                    <delete dir="${old}"/>
                    <exec executable="git" failonerror="true">
                      <arg value="archive"/>
                      <arg value="--output=${old}.zip"/>
                      <arg value="${baseline}"/>
                    </exec>
                    <unzip src="${old}.zip" dest="${old}"/>
                    <condition property="script" value="mvn.cmd" else="mvn">
                      <os family="windows"/>
                    </condition>
                    <exec executable="${maven.home}/bin/${script}" dir="${old}" failonerror="true">
                      <arg line="-B -q -Dquick -Dmaven.test.skip package"/>
                    </exec>
                    <copy tofile="${old}.jar" overwrite="true">
                      <fileset dir="${old}/target" includes="retick-*.jar"/>
                    </copy>
                  </target>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <groupId>com.github.siom79.japicmp</groupId>
            <artifactId>japicmp-maven-plugin</artifactId>
            <version>0.27.0</version>
            <configuration>
              <oldVersion>
                <file>
                  <path>${project.build.directory}/baseline.jar</path>
                </file>
              </oldVersion>
              <newVersion>
                <file>
                  <path>${project.build.directory}/${project.build.finalName}.jar</path>
                </file>
              </newVersion>
              <parameter>
                <!-- Each also excludes the packages below it. -->
                <excludes>
                  <exclude>io.github.retick.internal</exclude>
                  <exclude>io.github.retick.*.internal</exclude>
                </excludes>
                <!-- It also looks in the new JAR for what an old private class implemented. -->
                <ignoreMissingClassesByRegularExpressions>
                  <expression>io\.github\.retick\.(.*\.)?internal\..*</expression>
                </ignoreMissingClassesByRegularExpressions>
                <onlyModified>true</onlyModified>
              </parameter>
            </configuration>
            <executions>
              <execution>
                <goals>
                  <goal>cmp</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
