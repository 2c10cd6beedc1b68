<?xml version="1.0" encoding="UTF-8"?>
<!-- The steps that the release profiles of both artifacts share. -->
<project>
  <target name="ask">
    <fail unless="release.url" message="Give the project's page: -Drelease.url=..."/>
    <fail unless="release.scm" message="Give the address of its Git repository: -Drelease.scm=..."/>
    <fail unless="release.developer" message="Give the developer's name: -Drelease.developer=..."/>
    <fail unless="release.email" message="Give the developer's address: -Drelease.email=..."/>
    <fail unless="gpg.keyname" message="Name the key to sign with: -Dgpg.keyname=..."/>
  </target>

  <!-- Maven Central takes the files as they would lie in a repository, each with its signature and checksums. -->
  <target name="bundle">
    <property name="name" value="${project.artifactId}-${project.version}"/>
    <property name="stage" location="${project.build.directory}/bundle"/>
    <property name="folder" location="${stage}/io/github/retick/${project.artifactId}/${project.version}"/>
    <delete dir="${stage}"/>
    <copy todir="${folder}">
      <filelist dir="${project.build.directory}" files="${name}.pom ${name}.jar ${name}-sources.jar ${name}-javadoc.jar"/>
    </copy>
    <checksum algorithm="MD5" fileext=".md5">
      <fileset dir="${folder}" includes="*.pom *.jar"/>
    </checksum>
    <checksum algorithm="SHA-1" fileext=".sha1">
      <fileset dir="${folder}" includes="*.pom *.jar"/>
    </checksum>
    <copy todir="${folder}">
      <filelist dir="${project.build.directory}" files="${name}.pom.asc ${name}.jar.asc ${name}-sources.jar.asc ${name}-javadoc.jar.asc"/>
    </copy>
    <delete file="${project.build.directory}/${name}-bundle.zip"/>
    <zip destfile="${project.build.directory}/${name}-bundle.zip" basedir="${stage}" filesonly="true" modificationtime="2000-01-01T00:00:00"/>
  </target>
</project>
