# Copy to .github/workflows/urllint.yml.
name: urllint
on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read
  security-events: write

jobs:
  urllint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - uses: urllint/urllint@main # or your own copy of the repository
        with:
          sarif-file: urllint.sarif
          fail-on-findings: false
      - uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: urllint.sarif
