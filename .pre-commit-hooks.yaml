- id: adrvet
  name: adrvet
  description: Check decision records, and the citations of them in code.
  entry: adrvet check
  language: golang
  # A change to one record can make a citation stale in any file.
  pass_filenames: false
  always_run: true
