name: urllint
description: Find URL percent-encoding bugs in Go source, and annotate them. Set up Go in an earlier step.
branding:
  icon: link
  color: blue

inputs:
  args:
    description: Flags and packages, separated by white space. Quotes have no special meaning.
    default: ./...
  working-directory:
    description: The module or workspace to lint.
    default: .
  since:
    description: "Report only lines changed since the merge base with this revision. Needs fetch-depth: 0."
    default: ""
  sarif-file:
    description: Also write a SARIF log to this file, relative to working-directory.
    default: ""
  fail-on-findings:
    description: Set to false to pass with findings. Code that cannot be analysed always fails the step.
    default: "true"

runs:
  using: composite
  steps:
    - name: Run urllint
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      run: bash "$GITHUB_ACTION_PATH/scripts/action.sh"
      env:
        INPUT_ARGS: ${{ inputs.args }}
        INPUT_SINCE: ${{ inputs.since }}
        INPUT_SARIF_FILE: ${{ inputs.sarif-file }}
        INPUT_FAIL_ON_FINDINGS: ${{ inputs.fail-on-findings }}
