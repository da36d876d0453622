name: Desktop

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  audit:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - run: npm audit --omit=dev --audit-level=high

  installer:
    strategy:
      fail-fast: false
      # npm installs only the native modules of the system that it runs on, so each installer is built on its own.
      matrix:
        include:
          - os: windows-latest
            command: release/win-unpacked/resources/bin/pipeclear.cmd
          - os: macos-latest
            command: release/mac-arm64/PipeClear.app/Contents/Resources/bin/pipeclear
          - os: ubuntu-latest
            command: release/linux-unpacked/resources/bin/pipeclear
            display: xvfb-run --auto-servernum
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          cache: npm
      - run: npm ci

      # The smoke test skips where the binary is absent, so a failed download must stop the job here.
      - name: Download Electron
        run: node node_modules/electron/install.js
      - name: Allow Chromium's sandbox, which Ubuntu denies to programs without an AppArmor profile
        if: runner.os == 'Linux'
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - name: Start the window
        run: ${{ matrix.display }} npx vitest run test/electron

      - name: Build the installer, unsigned
        run: npm run package -- "--config.extraMetadata.homepage=$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
        env:
          CSC_IDENTITY_AUTO_DISCOVERY: "false"
      - name: Check the sample with the packaged command line
        run: ${{ matrix.command }} check samples/depot/*.ifc --xlsx release/sample.xlsx --project release/sample.pipeclear

      - uses: actions/upload-artifact@v4
        with:
          name: PipeClear-${{ runner.os }}
          if-no-files-found: error
          path: |
            release/*.exe
            release/*.dmg
            release/*.AppImage
            release/*.deb
