// Command golangci-lint is golangci-lint with the urllint plugin built in.
// It is what "golangci-lint custom" produces, made from Go modules alone.
package main

import (
	"fmt"
	"os"
	"runtime"

	"github.com/golangci/golangci-lint/v2/pkg/commands"
	"github.com/golangci/golangci-lint/v2/pkg/exitcodes"

	_ "github.com/urllint/urllint/analyzers/golangci"
)

func main() {
	// Without a Version, the hash of the binary keys golangci-lint's cache,
	// so a rebuilt plugin never meets the results of an older one.
	if err := commands.Execute(commands.BuildInfo{GoVersion: runtime.Version()}); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(exitcodes.Failure)
	}
}
