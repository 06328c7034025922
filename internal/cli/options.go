package cli

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"strings"

	"github.com/urllint/urllint/analyzers"
	"github.com/urllint/urllint/internal/manual"
	"github.com/urllint/urllint/internal/report"
	"github.com/urllint/urllint/internal/spelling"
)

type options struct {
	flags    *flag.FlagSet
	patterns []string

	fix, diff, noCache, version    bool
	tags, format, config, explain  string
	baseline, writeBaseline, since string
}

func (o *options) parse(args []string) error {
	o.flags = flag.NewFlagSet("urllint", flag.ContinueOnError)
	o.flags.SetOutput(io.Discard)
	new(analyzers.Config).RegisterFlags(o.flags) // override carries these over
	o.flags.BoolVar(&o.fix, "fix", false, "apply the safe fixes, and report what is left")
	o.flags.BoolVar(&o.diff, "diff", false, "print the fixes as a patch, and change no file")
	o.flags.BoolVar(&o.noCache, "no-cache", false, "neither read nor write the cache")
	o.flags.BoolVar(&o.version, "version", false, "print the version")
	o.flags.StringVar(&o.tags, "tags", "", "comma-separated `list` of build tags")
	o.flags.StringVar(&o.format, "format", report.Text, "output `format`: "+strings.Join(report.Formats(), ", "))
	o.flags.StringVar(&o.config, "config", "", "read this `file` instead of .urllint.yml")
	o.flags.StringVar(&o.explain, "explain", "", "describe a `check`")
	o.flags.StringVar(&o.baseline, "baseline", "", "leave out the findings recorded in this `file`")
	o.flags.StringVar(&o.writeBaseline, "write-baseline", "", "record all findings in this `file`")
	o.flags.StringVar(&o.since, "since", "", "report only lines changed since the merge base with this git `revision`")

	// Flags may follow patterns, as in "urllint ./... -fix", but not "--".
	for len(args) > 0 {
		if err := o.flags.Parse(args); err != nil {
			return o.suggestFlag(err)
		}
		rest := o.flags.Args()
		take := min(1, len(rest))
		if parsed := len(args) - len(rest); parsed > 0 && args[parsed-1] == "--" {
			take = len(rest)
		}
		o.patterns, args = append(o.patterns, rest[:take]...), rest[take:]
	}
	if len(o.patterns) == 0 {
		o.patterns = []string{"./..."}
	}
	return o.validate()
}

func (o *options) suggestFlag(err error) error {
	name, isUnknown := strings.CutPrefix(err.Error(), "flag provided but not defined: ")
	if !isUnknown {
		return err
	}
	var names []string
	o.flags.VisitAll(func(f *flag.Flag) { names = append(names, "-"+f.Name) })
	return spelling.Check("flag", name, names)
}

func (o *options) validate() error {
	switch {
	case o.diff && o.format != report.Text:
		return errors.New("-diff prints a patch, so it cannot be used with -format")
	case o.writeBaseline != "" && (o.fix || o.diff || o.baseline != "" || o.since != ""):
		return errors.New("-write-baseline records every finding, so it cannot be used with -fix, -diff, -baseline or -since")
	case strings.HasSuffix(o.writeBaseline, ".go") || strings.HasSuffix(o.writeBaseline, "..."):
		return fmt.Errorf("-write-baseline takes the name of the file to write, not %q", o.writeBaseline)
	}
	return spelling.Check("format", o.format, report.Formats())
}

// override copies to cfg the values of its flags that were given.
func (o *options) override(cfg *analyzers.Config) {
	var target flag.FlagSet
	cfg.RegisterFlags(&target)
	o.flags.Visit(func(given *flag.Flag) {
		if f := target.Lookup(given.Name); f != nil {
			_ = f.Value.Set(given.Value.String()) // it has been accepted once
		}
	})
}

func (o *options) writeUsage(w io.Writer) {
	fmt.Fprint(w, `urllint finds and repairs URL percent-encoding bugs in Go source.

Usage:
  urllint [flags] [packages or .go files]    (default ./...)
  urllint -explain CHECK
  go vet -vettool=$(which urllint) [-strict] ./...

Flags:
`)
	o.flags.SetOutput(w)
	o.flags.PrintDefaults()
	fmt.Fprintln(w, "\nChecks:")
	for _, page := range manual.Pages() {
		fmt.Fprintf(w, "  %-13s %s\n", page.Check, page.Summary())
	}
	fmt.Fprintln(w, "\nExit status: 0 no findings, 1 findings, 2 wrong usage or code that could not be analysed.")
}
