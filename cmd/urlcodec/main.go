// Urlcodec percent-encodes and decodes text in the dialects of Go, browsers, JavaScript and
// Python, compares them, and explains how a receiver reads a URL. Run urlcodec -h for its usage.
package main

import (
	"os"

	"github.com/urllint/urllint/internal/urlcodec"
)

func main() {
	os.Exit(urlcodec.Run(os.Args[1:], urlcodec.StandardStreams()))
}
