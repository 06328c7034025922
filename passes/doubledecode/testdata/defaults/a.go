package defaults

import "example.com/doubledecode/defaults/files"

// The fault is reported where it is, and not at each caller.
func Caller(address string) { files.Name(address) }
