name: CI

on:
  push:
  pull_request:

permissions:
  contents: read

concurrency:
  group: ci-${{ github.ref }}
  cancel-in-progress: true

jobs:
  checks:
    runs-on: ubuntu-latest
    # .ci/run installs Debian's packages. Ubuntu's Chromium is a snap.
    container:
      image: rust:1.95-bookworm
      options: --init
    timeout-minutes: 120
    env:
      VIVARIUM_CACHE: /var/cache/vivarium
      # The package's own code is built afresh after each checkout, so this would only swell the cache.
      CARGO_INCREMENTAL: 0
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends python3-venv zstd
      - run: rustup component add clippy rustfmt
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 20
          cache: npm
          cache-dependency-path: "**/package-lock.json"
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - uses: actions/cache@v4
        with:
          path: |
            ${{ env.VIVARIUM_CACHE }}
            /usr/local/cargo/registry
          # A change to the script may change the tools, so only builds made by the same script are a starting point.
          key: checks-${{ hashFiles('.ci/run', '.github/workflows/ci.yml') }}-${{ hashFiles('Cargo.*', '.cargo/*') }}
          restore-keys: checks-${{ hashFiles('.ci/run', '.github/workflows/ci.yml') }}-
      - run: .ci/run
