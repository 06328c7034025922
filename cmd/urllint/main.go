// Command urllint finds and repairs URL percent-encoding bugs in Go source.
//
// Usage:
//
//	urllint [flags] [packages or .go files]
//	urllint -explain CHECK
//	go vet -vettool=$(which urllint) ./...
//
// Run "urllint -help" for the flags.
package main

import (
	"os"

	"github.com/urllint/urllint/internal/cli"
)

func main() { os.Exit(cli.Main()) }
