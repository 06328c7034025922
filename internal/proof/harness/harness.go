// Package harness runs generated programs and tells which of them corrupt
// their value. It is copied into the generated module, so it imports only the
// standard library. Requests never leave the process.
package harness

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
	"os"
)

const (
	// Hole stands for the value in a Spec.
	Hole = "HOLE"
	// BranchVariable is the environment variable that programs branch on.
	BranchVariable = "PROOF_BRANCH"
)

// A Spec says which request a program means to send or to receive.
type Spec struct {
	// URL and Form are the request, with Hole where the value belongs.
	URL, Form string
	// WholePath means that a slash in the value is part of a longer path.
	WholePath bool
	// Branches means that the program reads BranchVariable.
	Branches bool
	// Malformed means that the program must not hide a broken escape.
	Malformed bool
}

// A Case runs one program on all its inputs, and returns the first corruption.
type Case func() error

// Run runs the cases and writes a JSON object that maps the name of each to
// its corruption, or to "" if it delivered every input.
func Run(w io.Writer, cases map[string]Case) error {
	http.DefaultTransport = &wire
	log.SetOutput(io.Discard)
	corruptions := make(map[string]string, len(cases))
	for name, run := range cases {
		corruptions[name] = ""
		if err := run(); errors.Is(err, errUntested) {
			return fmt.Errorf("%s: %w", name, err)
		} else if err != nil {
			corruptions[name] = err.Error()
		}
	}
	return json.NewEncoder(w).Encode(corruptions)
}

var (
	// errUntested is a fault of the generator, not of the program.
	errUntested = errors.New("the program was not tested")
	// errSkipped marks an input that proves nothing. A program that validates
	// its input refuses it with the same error.
	errSkipped = errors.ErrUnsupported
)

// tryAll tries each input on each branch of the program.
func tryAll[T any](spec Spec, inputs []T, try func(T) error) error {
	branches := []string{""}
	if spec.Branches {
		branches = append(branches, "taken")
	}
	result := errUntested
	for _, branch := range branches {
		if err := os.Setenv(BranchVariable, branch); err != nil {
			return errors.Join(errUntested, err)
		}
		for _, input := range inputs {
			if err := try(input); err == nil {
				result = nil
			} else if !errors.Is(err, errSkipped) {
				return err
			}
		}
	}
	return result
}
