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
          - { runner: ubuntu-latest, system: linux }
          - { runner: macos-latest, system: macos }
          - { runner: windows-latest, system: windows }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable
      - if: matrix.system == 'linux'
        uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - if: matrix.system == 'windows'
        run: choco install nsis && printf '%s\n' 'C:\Program Files (x86)\NSIS' >> "$GITHUB_PATH"
      - run: packaging/pack ${{ matrix.system }}
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.system }}
          path: archives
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
