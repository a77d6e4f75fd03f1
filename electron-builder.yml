appId: app.riff.desktop
productName: Riff
artifactName: ${productName}-${version}-${os}-${arch}.${ext}
directories:
  output: dist
publish: null
# Everything else is bundled into out/, and nothing is native.
npmRebuild: false
files:
  - out/**
  - "!**/*.{map,d.ts,md}"
# Programs that `trash` and `open` start, which cannot run from inside an archive.
asarUnpack:
  - node_modules/trash/lib/{macos-trash,windows-trash.exe}
  - node_modules/open/xdg-open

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
appImage:
  # The default is --no-sandbox.
  executableArgs: []

win:
  target: nsis
nsis:
  oneClick: true
  perMachine: false
