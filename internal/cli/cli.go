// Package cli is the urllint command.
package cli

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"

	"golang.org/x/term"

	"github.com/urllint/urllint/internal/manual"
	"github.com/urllint/urllint/internal/printable"
	"github.com/urllint/urllint/internal/vet"
)

// The exit codes.
const (
	exitClean    = 0
	exitFindings = 1
	exitTrouble  = 2
)

// release is set by "make dist". Other builds carry their module's version.
var release string

// A command is one invocation.
type command struct {
	options
	dir            string
	stdout, stderr io.Writer
	pacer          pacer
}

// Main runs the command that os.Args describes, and returns its exit code.
func Main() int {
	c := &command{stdout: os.Stdout, stderr: os.Stderr}
	c.pacer.start()
	if vet.Invoked(os.Args[1:]) {
		return c.exit(exitClean, vet.Main())
	}
	var err error
	if c.dir, err = os.Getwd(); err != nil {
		return c.exit(exitTrouble, err)
	}
	return c.exit(c.run(context.Background(), os.Args[1:]))
}

func (c *command) exit(code int, err error) int {
	if err != nil {
		c.notef("%v", err)
		return exitTrouble
	}
	return code
}

func (c *command) run(ctx context.Context, args []string) (int, error) {
	err := c.parse(args)
	switch {
	case errors.Is(err, flag.ErrHelp):
		c.writeUsage(c.stdout)
		return exitClean, nil
	case err != nil:
		return exitTrouble, fmt.Errorf("%w (see urllint -help)", err)
	case c.version:
		_, err := fmt.Fprintln(c.stdout, "urllint", version(), "built with", runtime.Version())
		return exitClean, err
	case c.explain != "":
		page, err := manual.Find(c.explain)
		if err == nil {
			_, err = io.WriteString(c.stdout, page.Markdown())
		}
		return exitClean, err
	}
	return c.lint(ctx)
}

// notef writes to standard error. Paths below the working directory are shortened.
func (c *command) notef(format string, args ...any) {
	text := fmt.Sprintf(format, args...)
	if filepath.Dir(c.dir) != c.dir && c.dir != "" {
		text = strings.ReplaceAll(" "+text, " "+c.dir+string(filepath.Separator), " ")[1:]
	}
	prefix := "urllint: "
	for line := range strings.Lines(text) {
		fmt.Fprintln(c.stderr, prefix+printable.Text(strings.TrimSpace(line)))
		prefix = "\t"
	}
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && release == "" {
		return cmp.Or(info.Main.Version, "(devel)")
	}
	return release
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// takesEscapes tells whether w is a terminal that understands ANSI sequences.
func takesEscapes(w io.Writer) bool { return isTerminal(w) && os.Getenv("TERM") != "dumb" }
