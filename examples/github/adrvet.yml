# Copy to .github/workflows/, and replace OWNER with whoever hosts your copy of adrvet.
name: adrvet
on:
  pull_request:
  merge_group:
  push:
    branches: [main]
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # frozen records are compared with the base
      - uses: OWNER/adrvet@main
