// Package urlcodec implements the urlcodec command.
package urlcodec

import (
	"errors"
	"flag"
	"fmt"
	"io"

	"github.com/urllint/urllint/codec"
)

const usage = `Usage:
  urlcodec encode [-as DIALECT] [-raw] [VALUE]   percent-encode a value
  urlcodec decode [-as DIALECT] [-raw] [TEXT]    undo one round of encoding
  urlcodec compare [VALUE]                       show where the dialects differ
  urlcodec inspect [URL]                         show how a receiver reads a URL
  urlcodec dialects                              list the dialects

With no argument, the input is standard input, less its final line break.
Put -- before a value that starts with a hyphen.

Flags:
  -as DIALECT   the dialect (default rfc3986); -as form decodes + as a space
  -json         write JSON
  -raw          take and give exact bytes: any encoding, no line break removed or added
`

const (
	exitOK     = 0
	exitFailed = 1
	exitUsage  = 2
)

// A result is what a command produces. Marshalling it gives the command's JSON form.
type result interface {
	text(forTerminal bool) string
}

type command struct {
	run        func(input string, opts options) (result, error)
	inputLimit int  // in MiB; zero if the command takes no input
	converts   bool // takes -as and -raw
}

var commands = map[string]command{
	"encode":   {run: encode, inputLimit: 1024, converts: true},
	"decode":   {run: decode, inputLimit: 1024, converts: true},
	"compare":  {run: compare, inputLimit: 1},
	"inspect":  {run: inspectURL, inputLimit: 1},
	"dialects": {run: listDialects},
}

type options struct {
	command  command
	operands []string
	dialect  codec.Dialect
	json     bool
	raw      bool
}

// Run runs the command line args, without the program name, and returns the exit status.
func Run(args []string, streams Streams) int {
	opts, err := parseArgs(args)
	switch {
	case errors.Is(err, flag.ErrHelp):
		_, err = io.WriteString(streams.Out, usage)
	case err != nil:
		streams.complain(err, "\n"+usage)
		return exitUsage
	default:
		err = execute(opts, streams)
	}
	if err != nil {
		streams.complain(err, "")
		return exitFailed
	}
	return exitOK
}

func execute(opts options, streams Streams) error {
	input, err := readInput(opts, streams.In)
	if err != nil {
		return err
	}
	res, err := opts.command.run(input, opts)
	if err != nil {
		return err
	}
	return streams.write(res, opts)
}

func parseArgs(args []string) (options, error) {
	var opts options
	flags := flag.NewFlagSet("urlcodec", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	dialectName := flags.String("as", codec.RFC3986.String(), "")
	flags.BoolVar(&opts.json, "json", false, "")
	flags.BoolVar(&opts.raw, "raw", false, "")
	words, err := parseInterspersed(flags, args)
	if err != nil {
		return opts, err
	}
	if len(words) == 0 {
		return opts, errors.New("no command given")
	}

	name := words[0]
	cmd, known := commands[name]
	opts.command, opts.operands = cmd, words[1:]
	converting := false
	flags.Visit(func(f *flag.Flag) { converting = converting || f.Name != "json" })
	switch {
	case name == "help":
		return opts, flag.ErrHelp
	case !known:
		// The word is not repeated, as it may be a URL with a password.
		return opts, errors.New("unknown command")
	case converting && !cmd.converts:
		return opts, fmt.Errorf("%s takes neither -as nor -raw", name)
	case cmd.inputLimit == 0 && len(opts.operands) > 0:
		return opts, fmt.Errorf("%s takes no argument", name)
	case len(opts.operands) > 1:
		return opts, fmt.Errorf("%s takes one argument, not %d: quote a value that holds spaces", name, len(opts.operands))
	}
	opts.dialect, err = codec.ParseDialect(*dialectName)
	return opts, err
}

// parseInterspersed parses flags wherever they stand before a "--", and returns the other words.
func parseInterspersed(flags *flag.FlagSet, args []string) ([]string, error) {
	var words []string
	for {
		if err := flags.Parse(args); err != nil {
			return nil, err
		}
		rest := flags.Args()
		parsed := args[:len(args)-len(rest)]
		if len(rest) == 0 || len(parsed) > 0 && parsed[len(parsed)-1] == "--" {
			return append(words, rest...), nil
		}
		words, args = append(words, rest[0]), rest[1:]
	}
}
