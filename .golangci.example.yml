# For a golangci-lint that was built with the urllint plugin: see docs/integrations.md.
version: "2"

linters:
  default: none
  enable:
    - urllint
  settings:
    custom:
      urllint:
        type: module
        description: Finds URL percent-encoding bugs.
        # The keys of .urllint.yml, which the plugin does not read. All are optional.
        settings:
          checks: [all]
          strict: false
          unsafe-fixes: false
  exclusions:
    generated: strict # Go's own definition, which urllint uses too

issues:
  # One line often builds a URL from several values. By default, golangci-lint
  # shows one issue for each line, three of one wording, and fifty in all.
  uniq-by-line: false
  max-same-issues: 0
  max-issues-per-linter: 0
