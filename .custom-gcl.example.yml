# Copy to .custom-gcl.yml, and run "golangci-lint custom" to build ./custom-gcl.
version: v2.15.0
plugins:
  - module: github.com/urllint/urllint
    import: github.com/urllint/urllint/analyzers/golangci
    path: ../urllint # a checkout of urllint
