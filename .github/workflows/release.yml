name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  binary:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, name: linux-x86_64, file: vivarium, packing: tar.gz }
          - { runner: macos-latest, name: macos-arm64, file: vivarium, packing: tar.gz }
          - { runner: windows-latest, name: windows-x86_64, file: vivarium.exe, packing: zip }
    runs-on: ${{ matrix.runner }}
    env:
      ARCHIVE: vivarium-${{ github.ref_name }}-${{ matrix.name }}.${{ matrix.packing }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable
      - run: cargo build --release --locked
      - run: cp target/release/${{ matrix.file }} .
      # An artifact loses its files' permissions, and an archive within it keeps the run bit.
      - if: matrix.packing == 'tar.gz'
        run: tar -czf "$ARCHIVE" ${{ matrix.file }} LICENSE-*
      - if: matrix.packing == 'zip'
        run: 7z a "$ARCHIVE" ${{ matrix.file }} LICENSE-*
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.name }}
          path: ${{ env.ARCHIVE }}
          if-no-files-found: error

  release:
    needs: binary
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          path: archives
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" archives/* --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
