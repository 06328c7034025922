package driver

import (
	"bytes"
	"errors"
	"os"

	"github.com/urllint/urllint/internal/atomicfile"
)

// Write replaces the file with New, unless it no longer holds Old. Whatever
// happens, the file is afterwards either old or new.
func (c Change) Write() error {
	return atomicfile.WriteIf(c.Path, c.New, func() error {
		current, err := os.ReadFile(c.Path)
		// It already holds New if another link to it was written first.
		if err == nil && !bytes.Equal(current, c.Old) && !bytes.Equal(current, c.New) {
			return errors.New("it has changed since it was read")
		}
		return err
	})
}
