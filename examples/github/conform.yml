# Copy to .github/workflows/, and replace OWNER with whoever hosts your copy of adrvet.
name: conform
on:
  schedule:
    - cron: "17 4 * * *"
  workflow_dispatch:
permissions:
  contents: read
  issues: write
concurrency: conform
jobs:
  conform:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # history shows a make target that was renamed
      - uses: OWNER/adrvet@main
        with:
          check: false
      # Install whatever your checks need here.
      - name: Restore the count of failed attempts
        uses: actions/cache/restore@v4
        with:
          path: .adrvet
          key: conform-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: conform-
      - run: adrvet sync
      - run: adrvet conform --github --report "$GITHUB_STEP_SUMMARY"
        env:
          GH_TOKEN: ${{ github.token }}
          ADRVET_CONFORM: ${{ vars.ADRVET_CONFORM }} # set this variable to off to stop the job
      - if: always()
        uses: actions/cache/save@v4
        with:
          path: .adrvet
          key: conform-${{ github.run_id }}-${{ github.run_attempt }}
