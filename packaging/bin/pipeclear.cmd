@echo off
rem The command line of the desktop package, run on Electron's own Node.
setlocal
set ELECTRON_RUN_AS_NODE=1
"%~dp0..\..\PipeClear.exe" "%~dp0..\app\bin\pipeclear.js" %*
exit /b %errorlevel%
