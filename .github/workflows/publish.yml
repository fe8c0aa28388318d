# Publishes what is on main. The CI workflow calls this once its checks have passed.
name: Publish

on:
  workflow_call:
    secrets:
      CLOUDFLARE_API_TOKEN:
        required: false
      CLOUDFLARE_ACCOUNT_ID:
        required: false

env:
  BIPLANE_REPOSITORY: ${{ github.server_url }}/${{ github.repository }}

jobs:
  pages:
    name: GitHub Pages
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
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
      - run: make dist
      - uses: actions/upload-pages-artifact@v5
        with:
          path: dist/site
      - id: deployment
        uses: actions/deploy-pages@v5

  # A job's condition cannot read secrets, so this job reads them for the next.
  account:
    name: Look for a Cloudflare account
    runs-on: ubuntu-latest
    timeout-minutes: 1
    permissions: {}
    outputs:
      found: ${{ steps.look.outputs.found }}
    steps:
      - id: look
        env:
          FOUND: ${{ secrets.CLOUDFLARE_API_TOKEN != '' && secrets.CLOUDFLARE_ACCOUNT_ID != '' }}
        run: |
          echo "found=$FOUND" >>"$GITHUB_OUTPUT"
          if [ "$FOUND" != true ]; then
            echo "::notice title=The Worker was not deployed::Set the secrets CLOUDFLARE_API_TOKEN and CLOUDFLARE_ACCOUNT_ID to deploy it."
          fi

  worker:
    name: Cloudflare Worker
    needs: account
    if: needs.account.outputs.found == 'true'
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: read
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
      - run: make worker
      - run: npm run deploy
        working-directory: deploy
        env:
          CLOUDFLARE_API_TOKEN: ${{ secrets.CLOUDFLARE_API_TOKEN }}
          CLOUDFLARE_ACCOUNT_ID: ${{ secrets.CLOUDFLARE_ACCOUNT_ID }}
