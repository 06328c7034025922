#!/usr/bin/env bash
# The one step of action.yml. Inputs arrive as variables, so that none is ever read as shell code.
set -euo pipefail

# The toolchain that lints may be older than the one that urllint needs to build.
urllint=$RUNNER_TEMP/urllint$(go env GOEXE)
GOTOOLCHAIN=auto GOWORK=off GOFLAGS='' GOOS='' GOARCH='' \
	go -C "$GITHUB_ACTION_PATH" build -buildvcs=false -o "$urllint" ./cmd/urllint

read -r -d '' -a args <<<"$INPUT_ARGS" || true # reading up to the end counts as failure
if [[ -n $INPUT_SINCE ]]; then
	args=(-since "$INPUT_SINCE" "${args[@]}")
fi

status=0
"$urllint" -format github "${args[@]}" || status=$?

# The runs below repeat that one from the cache, so its status and messages stand for them.
if [[ -n $INPUT_SARIF_FILE ]]; then
	mkdir -p "$(dirname "$INPUT_SARIF_FILE")"
	"$urllint" -format sarif "${args[@]}" >"$INPUT_SARIF_FILE" 2>/dev/null || true
fi
if ((status == 1)); then
	# GitHub shows only ten annotations of a step. The summary lists them all.
	{
		printf '### urllint\n\n'
		"$urllint" "${args[@]}" 2>/dev/null | sed 's/^/    /' || true
	} >>"$GITHUB_STEP_SUMMARY"
	if [[ $INPUT_FAIL_ON_FINDINGS == false ]]; then
		status=0
	fi
fi
exit "$status"
