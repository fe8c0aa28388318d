name: Release

on:
  push:
    tags: ['v*']

permissions:
  contents: write

env:
  BIPLANE_REPOSITORY: ${{ github.server_url }}/${{ github.repository }}

jobs:
  archives:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version: '1.26'
          check-latest: true
      - uses: actions/setup-node@v5
        with:
          node-version: 20
          cache: npm
      - run: make test check-size VARIANTS=100
      - run: make release
        env:
          VERSION: ${{ github.ref_name }}
      - name: Attach the archives, to a new release unless the tag has one
        env:
          GH_TOKEN: ${{ github.token }}
          PRERELEASE: ${{ contains(github.ref_name, '-') }}
        run: |
          if gh release view "$GITHUB_REF_NAME" >/dev/null 2>&1; then
            gh release upload "$GITHUB_REF_NAME" dist/release/* --clobber
          else
            gh release create "$GITHUB_REF_NAME" dist/release/* --verify-tag --generate-notes \
              --prerelease="$PRERELEASE"
          fi
