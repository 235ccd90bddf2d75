# Runs the README's test command on each change.
name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    # Debian, whose packages tests/prepare installs. Ubuntu has Chromium only as a snap.
    container:
      image: rust:1.95-bookworm
      # Something must reap the processes that the tests kill.
      options: --init
    timeout-minutes: 40
    env:
      CARGO_INCREMENTAL: 0
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - uses: taiki-e/install-action@v2
        with:
          tool: cargo-nextest
      - uses: Swatinem/rust-cache@v2
      - run: tests/run
