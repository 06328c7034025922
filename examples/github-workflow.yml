# Copy to .github/workflows/urllint.yml.
name: urllint
on: pull_request

permissions:
  contents: read

jobs:
  urllint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # "since" needs the merge base
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - uses: urllint/urllint@main # or your own copy of the repository
        with:
          since: origin/${{ github.base_ref }}
