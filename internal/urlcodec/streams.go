package urlcodec

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"github.com/urllint/urllint/internal/printable"
)

// Streams are the command's standard input, output and error.
type Streams struct {
	In            io.Reader
	Out, Err      io.Writer
	OutIsTerminal bool
}

// StandardStreams returns the streams of this process.
func StandardStreams() Streams {
	info, err := os.Stdout.Stat()
	isTerminal := err != nil || info.Mode()&os.ModeCharDevice != 0
	return Streams{In: os.Stdin, Out: os.Stdout, Err: os.Stderr, OutIsTerminal: isTerminal}
}

func readInput(opts options, stdin io.Reader) (string, error) {
	if opts.command.inputLimit == 0 {
		return "", nil
	}
	source := stdin
	if len(opts.operands) > 0 {
		source = strings.NewReader(opts.operands[0])
	}
	limit := opts.command.inputLimit << 20
	data, err := io.ReadAll(io.LimitReader(source, int64(limit)+1))
	switch {
	case err != nil:
		return "", fmt.Errorf("reading standard input: %w", err)
	case len(data) > limit:
		return "", fmt.Errorf("the input is longer than this command's limit of %d MiB", opts.command.inputLimit)
	case !opts.raw && !utf8.Valid(data):
		return "", fmt.Errorf("the input is not UTF-8 at offset %d; encode and decode take any bytes with -raw", invalidUTF8Offset(data))
	case opts.raw || len(opts.operands) > 0:
		return string(data), nil
	}
	input := strings.TrimPrefix(string(data), "\uFEFF")
	if line, found := strings.CutSuffix(input, "\n"); found {
		input = strings.TrimSuffix(line, "\r")
	}
	return input, nil
}

func invalidUTF8Offset(data []byte) int {
	for offset := 0; ; {
		r, size := utf8.DecodeRune(data[offset:])
		if r == utf8.RuneError && size <= 1 {
			return offset
		}
		offset += size
	}
}

func (s Streams) write(res result, opts options) error {
	var output string
	if opts.json {
		var buf strings.Builder
		encoder := json.NewEncoder(&buf)
		encoder.SetEscapeHTML(false)
		encoder.SetIndent("", "  ")
		if err := encoder.Encode(res); err != nil {
			return err
		}
		output = printable.JSON(strings.TrimSuffix(buf.String(), "\n"))
	} else {
		output = res.text(s.OutIsTerminal)
	}
	ending := "\n"
	if opts.raw && !opts.json && !s.OutIsTerminal {
		ending = ""
	}
	_, err := io.WriteString(s.Out, output)
	if err == nil {
		_, err = io.WriteString(s.Out, ending)
	}
	return err
}

func (s Streams) complain(err error, advice string) {
	_, _ = fmt.Fprintf(s.Err, "urlcodec: %s\n%s", printable.Text(err.Error()), advice) // nowhere is left to report a failure
}
