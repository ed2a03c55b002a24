name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  binary:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-22.04, name: linux, file: vivarium }
          - { runner: macos-latest, name: macos, file: vivarium }
          - { runner: windows-latest, name: windows, file: vivarium.exe }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable
      - run: cargo build --release --locked
      - uses: actions/upload-artifact@v4
        with:
          name: vivarium-${{ matrix.name }}
          path: target/release/${{ matrix.file }}
          if-no-files-found: error

  page:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.publish.outputs.page_url }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable && rustup target add wasm32-unknown-unknown
      - run: cargo install trunk --version 0.21.14 --locked
      - run: trunk build --release --cargo-profile web-ship
      - uses: actions/upload-pages-artifact@v3
        with:
          path: dist
      - id: publish
        uses: actions/deploy-pages@v4
