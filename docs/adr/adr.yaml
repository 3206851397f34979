contract: adr/v1

capabilities:
  rules: Finding faults in records and in the citations of them
  drivers: Running the rules under multichecker, go vet and golangci-lint
  reading: Finding a team's log, and reading it as it is
  writing: Changing records from the command line

cite:
  # These explain ids, and so are full of made-up ones.
  exclude:
    - "docs/*.md"
    - README.md
    - analyzers
    - records
    - contract/decode.go
    - bench
    - internal/citations
    - internal/constraint
    - internal/dialect
    - internal/command/author
    - internal/command/diagram
    - internal/rewrite/draft
    - internal/rewrite/edit
    - internal/command/guide
    - internal/command/reindex
    - internal/command/view
    - rule/ruletest
    - "**/example_test.go"
