package urlcodec

import (
	"errors"
	"fmt"

	"github.com/urllint/urllint/codec"
	"github.com/urllint/urllint/internal/printable"
)

type conversion struct {
	Dialect string `json:"dialect"`
	Output  string `json:"output"`
}

// text is exact in a pipe or a file, where it is data for another program.
func (c conversion) text(forTerminal bool) string {
	if forTerminal {
		return printable.Text(c.Output)
	}
	return c.Output
}

func encode(input string, opts options) (result, error) {
	return conversion{Dialect: opts.dialect.String(), Output: opts.dialect.Encode(input)}, nil
}

func decode(input string, opts options) (result, error) {
	decoder := codec.Decode
	if opts.raw && !opts.json { // JSON can carry only text
		decoder = codec.Unescape
	}
	output, err := decoder(input, opts.dialect.Mode())
	if errors.Is(err, codec.ErrInvalidUTF8) {
		return nil, fmt.Errorf("%w; -raw, without -json, writes the bytes as they are", err)
	}
	if err != nil {
		return nil, err
	}
	return conversion{Dialect: opts.dialect.String(), Output: output}, nil
}
