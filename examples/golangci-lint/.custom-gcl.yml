# "golangci-lint custom" reads this file, and builds ./custom-gcl.
version: v2.15.0
plugins:
  - module: github.com/adrvet/adrvet
    import: github.com/adrvet/adrvet/plugin
    path: ../adrvet # your checkout of adrvet
