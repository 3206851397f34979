# Copy to .github/workflows/, and replace OWNER with whoever hosts your copy of adrvet.
# In the repository's settings, set Pages to deploy from GitHub Actions.
name: decisions
on:
  push:
    branches: [main]
  workflow_dispatch:
permissions:
  contents: read
concurrency: pages
jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # history shows what changed lately
      - uses: OWNER/adrvet@main
        with:
          check: false # a broken decision is shown, and does not stop the site
      - run: adrvet sync
      - run: adrvet site "$RUNNER_TEMP/site"
      - uses: actions/upload-pages-artifact@v4
        with:
          path: ${{ runner.temp }}/site
  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
