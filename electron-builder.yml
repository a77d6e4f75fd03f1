appId: app.riff.desktop
productName: Riff
artifactName: ${productName}-${version}-${os}-${arch}.${ext}
directories:
  output: dist
publish: null
# SQLite, the one native module, comes built for N-API, which Electron loads as it is.
npmRebuild: false
files:
  - out/**
  - LICENSE
  - "!**/*.{map,d.ts,md}"
  - "!node_modules/@photostructure/sqlite/{src,scripts}"
  - "!node_modules/@photostructure/sqlite/prebuilds/!(${platform}-${arch})"
  - "!node_modules/node-addon-api"
# What cannot run from inside an archive: SQLite, and the programs that `trash` starts.
asarUnpack:
  - node_modules/@photostructure/sqlite/prebuilds/**
  - node_modules/trash/lib/{macos-trash,windows-trash.exe}

electronFuses:
  # On, because the `riff` and `riffctl` commands are this executable run as Node. docs/releasing.md gives the cost.
  runAsNode: true
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  enableEmbeddedAsarIntegrityValidation: true
  onlyLoadAppFromAsar: true
  grantFileProtocolExtraPrivileges: false
  # The app keeps no cookies, and the key for them would cost a keychain prompt.
  enableCookieEncryption: false
  # Setting a fuse breaks Electron's signature, and Apple silicon kills such an app if no certificate signs it again.
  resetAdHocDarwinSignature: true

mac:
  category: public.app-category.developer-tools
  target:
    - target: dmg
      arch: [arm64, x64]
  hardenedRuntime: true
  entitlements: build/entitlements.mac.plist
  entitlementsInherit: build/entitlements.mac.plist

linux:
  # `riff` is the command.
  executableName: riff-desktop
  category: Development
  synopsis: AI coding agents argue your question while you watch
  target: [AppImage, deb]
deb:
  # Electron links to these two, which the builder's own list leaves out.
  fpm: [--depends, libgbm1, --depends, libasound2t64 | libasound2]
appImage:
  # The default is --no-sandbox.
  executableArgs: []

win:
  target: nsis
nsis:
  oneClick: true
  perMachine: false
