@echo off
rem Runs threeply on the JDK 25 in JAVA_HOME. In a clone it builds once: after a change, run "mvn package".
setlocal
findstr /r /c:"^JAVA_VERSION=.2[5-9]" /c:"^JAVA_VERSION=.[3-9][0-9]" "%JAVA_HOME%\release" >nul 2>&1
if errorlevel 1 (
  echo threeply: no JDK 25 found: install one, such as Temurin 25 from adoptium.net, and point JAVA_HOME at it 1>&2
  exit /b 2
)

set "root=%~dp0.."
set "jars=%root%\lib\*"
if exist "%root%\lib\threeply.jar" goto run

set "root=%~dp0."
set "jars=%root%\harness\cli\target\threeply.jar;%root%\harness\cli\target\lib\*"
if exist "%root%\harness\cli\target\lib" goto run
where mvn >nul 2>&1
if errorlevel 1 (
  echo threeply: Maven is missing: install it from maven.apache.org 1>&2
  exit /b 2
)
echo threeply: building, which takes a minute or two 1>&2
call mvn -B -q -f "%root%\pom.xml" -pl harness/cli,peers -am -Dunchecked -Dmaven.test.skip package 1>&2
if errorlevel 1 exit /b 2

:run
"%JAVA_HOME%\bin\java" --enable-native-access=ALL-UNNAMED "-Dthreeply.home=%root%" %JAVA_OPTS% -cp "%jars%" dev.threeply.cli.Main %*
exit /b %errorlevel%
