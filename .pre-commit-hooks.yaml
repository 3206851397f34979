- id: adrvet
  name: adrvet
  description: Check decision records, and the citations of them in code.
  entry: adrvet check
  language: golang
  # A change to one record can make a citation stale in any file.
  pass_filenames: false
  always_run: true
- id: adrvet-commit-msg
  name: adrvet, with the commit's message
  description: Check again once the message is written, since it may waive required-record.
  entry: adrvet check --commit-msg
  language: golang
  stages: [commit-msg]
  always_run: true
