<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>archive</id>
  <formats>
    <format>tar.gz</format>
  </formats>
  <fileSets>
    <fileSet>
      <directory>${project.build.directory}/landed</directory>
      <outputDirectory/>
      <excludes>
        <!-- It holds only for the folder and the JVM that it was made with. -->
        <exclude>lib/classes.jsa</exclude>
      </excludes>
    </fileSet>
  </fileSets>
</assembly>
