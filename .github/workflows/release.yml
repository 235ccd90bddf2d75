# A tag such as v0.3.0 makes the packages for each system, and drafts a release that holds them.
name: Release

on:
  push:
    tags: ['v*']

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: '1.95'

defaults:
  run:
    shell: bash

jobs:
  # Windows is built here too, with the linker that .ci/windows tests.
  linux-and-windows:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, system: linux }
          - { runner: ubuntu-24.04-arm, system: linux }
          - { runner: ubuntu-24.04, system: windows }
    runs-on: ${{ matrix.runner }}
    # A binary needs a C library as new as its builder's, and the runner's own is too new for many.
    container: rust:1.95-bookworm
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - if: matrix.system == 'windows'
        run: |
          apt-get update
          apt-get install -y --no-install-recommends gcc-mingw-w64-x86-64-win32 zip
          rustup target add x86_64-pc-windows-gnu
      - run: deploy/package ${{ matrix.system }} --out dist
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.system }}-on-${{ matrix.runner }}
          path: dist/cuatro*
          if-no-files-found: error

  macos:
    runs-on: macos-latest
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target aarch64-apple-darwin,x86_64-apple-darwin
      - run: cargo build --release --locked --target aarch64-apple-darwin --target x86_64-apple-darwin
      - name: Make one file for both processors
        run: |
          name=cuatro-${GITHUB_REF_NAME#v}-macos
          mkdir dist "$name"
          lipo -create -output "$name/cuatro" target/*-apple-darwin/release/cuatro
          codesign --force --sign - "$name/cuatro"
          test "$("$name/cuatro" --version)" = "cuatro ${GITHUB_REF_NAME#v}"
          cp -r README.md CHANGELOG.md LICENSE docs "$name"
          tar -czf "dist/$name.tar.gz" "$name"
      - uses: actions/upload-artifact@v7
        with:
          name: macos
          path: dist
          if-no-files-found: error

  runs-on-windows:
    needs: linux-and-windows
    runs-on: windows-latest
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: windows-on-ubuntu-24.04
      - run: |
          7z e cuatro-*.zip '*/cuatro.exe'
          test "$(./cuatro.exe --version)" = "cuatro ${GITHUB_REF_NAME#v}"

  draft:
    needs: [linux-and-windows, macos, runs-on-windows]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: sha256sum -- cuatro* >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --repo "$GITHUB_REPOSITORY" --generate-notes -- *
        env:
          GH_TOKEN: ${{ github.token }}
