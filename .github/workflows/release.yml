# A tag such as v0.1.0 makes a draft release. Started by hand, it only builds and tests.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  check:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: mamba-org/setup-micromamba@v2
        with:
          environment-name: lint
          create-args: --channel conda-forge actionlint
      - name: Check the workflows
        run: actionlint
        shell: micromamba-shell {0}
      - name: Check that the tag is the version
        if: github.ref_type == 'tag'
        run: test "$GITHUB_REF_NAME" = "v$(jq --raw-output .version foundry-module/module.json)"
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: python scripts/check.py

  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: windows-2022, bin: Scripts }
          - { os: macos-15, bin: bin }
          - { os: macos-15-intel, bin: bin }
          # The program needs a C library at least as new as the one that it was built with.
          - { os: ubuntu-22.04, bin: bin }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: python scripts/build.py --repository "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
      - name: Play from what was built
        run: .venv/${{ matrix.bin }}/python -m pytest tests/builds
        env:
          SUTURE_BUILT: dist
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: |
            dist/*.zip
            dist/*.whl
            dist/module.json
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: [check, build]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
      - name: Draft the release
        run: >-
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes
          ./*/suture-*.zip ubuntu-22.04/*.whl ubuntu-22.04/module.zip ubuntu-22.04/module.json
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
