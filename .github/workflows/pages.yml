name: Pages

# By default only the main branch may deploy. A run that follows another counts as the main branch's, even after a tag.
on:
  workflow_run:
    workflows: [Release]
    types: [completed]
  workflow_dispatch:

permissions:
  contents: read

concurrency: pages

jobs:
  page:
    if: >-
      github.event_name == 'workflow_dispatch' ||
      (github.event.workflow_run.conclusion == 'success' && github.event.workflow_run.event == 'push')
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.publish.outputs.page_url }}
    steps:
      - uses: actions/checkout@v5
        with:
          ref: ${{ github.event.workflow_run.head_sha || github.sha }}
      - run: rustup update stable && rustup target add wasm32-unknown-unknown
      - run: cargo install trunk --version 0.21.14 --locked
      - run: trunk build --release --cargo-profile web-ship
      - uses: actions/upload-pages-artifact@v5
        with:
          path: dist
      - id: publish
        uses: actions/deploy-pages@v5
