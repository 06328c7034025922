package report

import (
	"bufio"
	"encoding/json"
	"io"
	"maps"
	"slices"
)

// A Report is everything that a format may show.
type Report struct {
	Findings []Finding
	// Problems holds one line for each reason why some code was not analysed in full.
	Problems []string
	Rules    []Rule

	// Dir is the working directory, and Repository the top of the checkout.
	// Formats that a hosting service reads give paths relative to the latter.
	Dir, Repository string
	// UnsafeFixes lets formats that cannot label a fix carry the unsafe ones.
	UnsafeFixes bool
	// Terminal adds source lines and fixes to the text format, and Colour colours it.
	Terminal, Colour bool
	// Version and Home describe urllint itself.
	Version, Home string

	sources Sources
}

// A Rule describes a check.
type Rule struct {
	Check, Summary string
	Help           string // Markdown
	URL            string
}

// Text is the name of the default format.
const Text = "text"

var formats = map[string]func(*Report, io.Writer) error{
	Text:      (*Report).writeText,
	"json":    (*Report).writeJSON,
	"sarif":   (*Report).writeSARIF,
	"github":  (*Report).writeGitHub,
	"gitlab":  (*Report).writeGitLab,
	"rdjsonl": (*Report).writeRDJSONL,
}

// Formats returns the names that Write accepts.
func Formats() []string { return slices.Sorted(maps.Keys(formats)) }

// Write writes the report in one of Formats.
func (r *Report) Write(w io.Writer, format string) error {
	// The buffer keeps the first error, so the formats need not check each write.
	buffered := bufio.NewWriter(w)
	if err := formats[format](r, buffered); err != nil {
		return err
	}
	return buffered.Flush()
}

func (r *Report) ruleIndex(check string) int {
	return slices.IndexFunc(r.Rules, func(rule Rule) bool { return rule.Check == check })
}

func (r *Report) url(check string) string {
	if i := r.ruleIndex(check); i >= 0 {
		return r.Rules[i].URL
	}
	return ""
}

// attaches tells whether f has a fix that the reader may apply unseen.
func (r *Report) attaches(f Finding) bool { return f.Fix != nil && (f.Fix.Safe || r.UnsafeFixes) }

// allEdits returns the edits of the fix and of its imports, in the order of the file.
func (f *Fix) allEdits() []Edit { return sortEdits(slices.Concat(f.Imports, f.Edits)) }

func sortEdits(edits []Edit) []Edit {
	return slices.SortedStableFunc(slices.Values(edits), func(a, b Edit) int { return a.Start.Offset - b.Start.Offset })
}

func encodeJSON(w io.Writer, value any, indent string) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", indent)
	return encoder.Encode(value)
}
