# A tag such as v0.2.0 builds the binary for each system, and drafts a release that holds them.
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
  build:
    strategy:
      fail-fast: false
      matrix:
        # The oldest Ubuntu on offer, since a binary needs a C library as new as its builder's.
        os: [ubuntu-22.04, ubuntu-22.04-arm, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - name: Make the archive and the .deb
        if: runner.os == 'Linux'
        run: deploy/package --out dist && rm dist/SHA256SUMS
      - name: Make the archive
        if: runner.os != 'Linux'
        run: |
          cargo build --release --locked
          name=cuatro-${GITHUB_REF_NAME#v}-$(rustc --print host-tuple)
          suffix=$([[ $RUNNER_OS != Windows ]] || echo .exe)
          mkdir dist "$name"
          cp -r "target/release/cuatro$suffix" README.md LICENSE docs "$name"
          if [[ $RUNNER_OS == Windows ]]; then 7z a "dist/$name.zip" "$name"; else tar -czf "dist/$name.tar.gz" "$name"; fi
      - name: The binary runs, and is the tag's version
        run: test "$(target/release/cuatro --version)" = "cuatro ${GITHUB_REF_NAME#v}"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: dist

  draft:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: sha256sum -- cuatro* >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --repo "$GITHUB_REPOSITORY" --generate-notes -- *
        env:
          GH_TOKEN: ${{ github.token }}
