name: Release

on:
  push:
    tags: ["v*.*.*"]
  workflow_dispatch:
    inputs:
      version:
        description: The version to build, such as 1.2.3. Nothing is published.
        required: true

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/test.yml

  build:
    needs: test
    strategy:
      matrix:
        include:
          - { os: macos-latest, target: --mac dmg --arm64, name: mac-arm64 }
          - { os: macos-15-intel, target: --mac dmg --x64, name: mac-x64 }
          - { os: ubuntu-latest, target: --linux, name: linux }
          - { os: windows-latest, target: --win, name: windows }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - run: npm ci
      - name: Set the version
        env:
          VERSION: ${{ inputs.version || github.ref_name }}
        run: |
          [[ "$VERSION" =~ ^v?[0-9]+\.[0-9]+\.[0-9]+(-[0-9A-Za-z.]+)?$ ]] || { echo "Give a version such as 1.2.3."; exit 1; }
          npm version "${VERSION#v}" --no-git-tag-version --allow-same-version
          npm pkg set homepage="$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
          npm pkg set author.name="$GITHUB_REPOSITORY_OWNER" author.email="$GITHUB_REPOSITORY_OWNER@users.noreply.github.com"
      - run: npm run build

      - name: Package
        if: runner.os != 'macOS'
        run: npx electron-builder ${{ matrix.target }} --publish never
      - name: Pack for npm
        if: runner.os == 'Linux'
        run: npm pack --pack-destination dist

      - name: Package, sign and notarise
        if: runner.os == 'macOS'
        env:
          CSC_LINK: ${{ secrets.MAC_CERTIFICATE }}
          CSC_KEY_PASSWORD: ${{ secrets.MAC_CERTIFICATE_PASSWORD }}
          APPLE_ID: ${{ secrets.APPLE_ID }}
          APPLE_APP_SPECIFIC_PASSWORD: ${{ secrets.APPLE_APP_SPECIFIC_PASSWORD }}
          APPLE_TEAM_ID: ${{ secrets.APPLE_TEAM_ID }}
        run: |
          if [ -n "$CSC_LINK" ]; then
            # Without an account, the builder would skip notarising with only a warning.
            [ -n "$APPLE_ID" ] || { echo "MAC_CERTIFICATE is set, so set the three APPLE_ secrets too."; exit 1; }
            npx electron-builder ${{ matrix.target }} --publish never -c.forceCodeSigning=true
          else
            # An empty CSC_LINK would be read as a path. The hardened runtime refuses libraries that are signed ad hoc.
            unset CSC_LINK CSC_KEY_PASSWORD APPLE_ID APPLE_APP_SPECIFIC_PASSWORD APPLE_TEAM_ID
            npx electron-builder ${{ matrix.target }} --publish never -c.mac.identity=- -c.mac.hardenedRuntime=false -c.mac.notarize=false
          fi
      - name: Mount the DMG and play the demo in the app inside it
        if: runner.os == 'macOS'
        run: |
          hdiutil attach dist/*.dmg -nobrowse -readonly -mountpoint "$RUNNER_TEMP/dmg"
          codesign --verify --deep --strict "$RUNNER_TEMP/dmg/Riff.app"
          node scripts/smoke.js "$RUNNER_TEMP/dmg/Riff.app/Contents/MacOS/Riff" "$RUNNER_TEMP/dmg/Riff.app/Contents/Resources"
          hdiutil detach "$RUNNER_TEMP/dmg" -force
      - name: Install the deb and play the demo
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update -qq
          sudo apt-get install -y -qq xvfb ./dist/*.deb
          xvfb-run --auto-servernum node scripts/smoke.js /opt/Riff/riff-desktop /opt/Riff/resources
      - name: Play the demo in the unpacked app
        if: runner.os == 'Windows'
        run: node scripts/smoke.js dist/win-unpacked/Riff.exe dist/win-unpacked/resources

      - uses: actions/upload-artifact@v4
        with:
          name: riff-${{ matrix.name }}
          if-no-files-found: error
          path: |
            dist/*.dmg
            dist/*.AppImage
            dist/*.deb
            dist/*.exe
            dist/*.tgz

  publish:
    needs: build
    if: github.event_name == 'push'
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: riff-*
          merge-multiple: true
      - name: Attach the files and their checksums to a release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum -- * > "$RUNNER_TEMP/SHA256SUMS"
          prerelease=false
          [[ "$GITHUB_REF_NAME" != *-* ]] || prerelease=true
          gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes --prerelease="$prerelease" ./* "$RUNNER_TEMP/SHA256SUMS"
