package report

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/urllint/urllint/internal/printable"
	"github.com/urllint/urllint/internal/project"
)

// A style is the parameter of an ANSI "select graphic rendition" sequence.
type style string

const (
	bold   style = "1"
	faint  style = "2"
	red    style = "1;31"
	green  style = "32"
	yellow style = "33"
)

// contextWidth is the most characters shown on each side of the offending value.
const contextWidth = 120

func (r *Report) writeText(w io.Writer) error {
	for _, f := range r.Findings {
		place := fmt.Sprintf("%s:%d:%d:", project.Rel(r.Dir, f.Path), f.Start.Line, f.Start.Column)
		fmt.Fprintln(w, r.paint(bold, printable.Text(place)), printable.Text(f.Message), r.paint(yellow, "("+f.Check+")"))
		if r.Terminal {
			r.writeExcerpt(w, f)
			r.writeFix(w, f)
			fmt.Fprintln(w)
		}
	}
	return nil
}

func (r *Report) writeExcerpt(w io.Writer, f Finding) {
	before, rest := clipStart(r.sources.before(f.Path, f.Start)), r.sources.after(f.Path, f.Start)
	length := max(0, min(f.End.Offset-f.Start.Offset, len(rest)))
	value := clipEnd(rest[:length])
	r.writeLine(w, strconv.Itoa(f.Start.Line), before+r.paint(red, value)+clipEnd(rest[length:]))
	carets := strings.Repeat("^", max(1, utf8.RuneCountInString(value)))
	r.writeLine(w, "", strings.Repeat(" ", utf8.RuneCountInString(before))+r.paint(red, carets))
}

func (r *Report) writeFix(w io.Writer, f Finding) {
	if f.Fix == nil || len(f.Fix.Edits) == 0 {
		return
	}
	label := "fix:"
	if !f.Fix.Safe {
		label = "unsafe fix:"
	}
	fmt.Fprintln(w, " ", r.paint(green, label), printable.Text(f.Fix.Title))
	edit := r.sources.merged(f.Path, f.Fix.Edits)
	lines := strings.Split(strings.ReplaceAll(edit.Text, "\r\n", "\n"), "\n")
	for i, line := range lines {
		lines[i] = r.paint(green, expand(line))
	}
	lines[0] = clipStart(r.sources.before(f.Path, edit.Start)) + lines[0]
	lines[len(lines)-1] += clipEnd(r.sources.after(f.Path, edit.End))
	for i, line := range lines {
		r.writeLine(w, strconv.Itoa(edit.Start.Line+i), line)
	}
}

func (r *Report) writeLine(w io.Writer, number, text string) {
	fmt.Fprintln(w, r.paint(faint, fmt.Sprintf("%6s |", number)), text)
}

func (r *Report) paint(s style, text string) string {
	if !r.Colour || text == "" {
		return text
	}
	return "\x1b[" + string(s) + "m" + text + "\x1b[0m"
}

func expand(source string) string { return printable.Text(strings.ReplaceAll(source, "\t", "    ")) }

func clipStart(source string) string {
	if runes := []rune(source); len(runes) > contextWidth {
		source = "…" + string(runes[len(runes)-contextWidth:])
	}
	return expand(source)
}

func clipEnd(source string) string {
	if runes := []rune(source); len(runes) > contextWidth {
		source = string(runes[:contextWidth]) + "…"
	}
	return expand(source)
}
