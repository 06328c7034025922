// Package check holds what the passes have in common.
package check

import (
	"go/token"

	"github.com/urllint/urllint/internal/fix"
)

// A Finding is one fault as one check sees it.
type Finding struct {
	Check    string
	Pos, End token.Pos
	// Site is equal for findings that describe the same fault.
	Site token.Pos
	// Message is one line, without the check's name.
	Message string
	// StrictOnly means that there is too little evidence to report it by default.
	StrictOnly bool
	// Latent means that it holds however the value is encoded, so a fix can uncover it but not cause it.
	Latent bool
	Fix    *fix.Fix // nil if no remedy is known
}

// A Failure is code that could not be analysed in full.
type Failure struct {
	Pos    token.Pos
	Reason string
}

// A Result is the result of a pass, and of the umbrella analyzer.
type Result struct {
	Findings []Finding
	Failures []Failure
}
