// Package baseline records known findings, so that only new ones are reported.
package baseline

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/urllint/urllint/internal/project"
	"github.com/urllint/urllint/internal/report"
)

const version = 1

type document struct {
	Version  int     `json:"version"`
	Findings []Entry `json:"findings"`
}

// An Entry excuses one finding. It holds no line number, so it survives moves.
type Entry struct {
	Path     string `json:"path"`
	Function string `json:"function,omitempty"`
	Check    string `json:"check"`
	// Message is for reviewers. An entry still matches when the wording changes.
	Message     string `json:"message"`
	Fingerprint string `json:"fingerprint"`
}

// identity is what stays of an entry when its function moves within the package.
func (e Entry) identity() Entry {
	return Entry{Path: path.Dir(e.Path), Function: e.Function, Check: e.Check, Fingerprint: e.Fingerprint}
}

// A Baseline is the entries of a file that no finding has used up yet.
type Baseline struct {
	root    string
	entries []Entry
}

// New returns an empty baseline for the file at an absolute path, and the code around dir.
func New(file, dir string) *Baseline {
	// Paths start at the file if it is part of the project, since then the two move together.
	if top := project.Top(dir); !project.Within(top, file) {
		return &Baseline{root: top}
	}
	return &Baseline{root: filepath.Dir(file)}
}

// Load is like New, and reads the file.
func Load(file, dir string) (*Baseline, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, fmt.Errorf("reading baseline: %w", err)
	}
	b := New(file, dir)
	if b.entries, err = parse(data); err != nil {
		return nil, fmt.Errorf("baseline %s: %w", file, err)
	}
	return b, nil
}

func parse(data []byte) ([]Entry, error) {
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, err
	}
	var doc document
	err = json.Unmarshal(data, &doc)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, fmt.Errorf("line %d: not valid JSON: %w", 1+bytes.Count(data[:syntax.Offset], []byte("\n")), err)
	}
	switch {
	case doc.Version > version:
		return nil, fmt.Errorf("version %d is not supported: this urllint reads version %d", doc.Version, version)
	case err != nil || doc.Version < 1 || doc.Findings == nil:
		return nil, errors.New(`not written by -write-baseline: want {"version": 1, "findings": [...]}`)
	}
	for i, entry := range doc.Findings {
		if entry.Path == "" || entry.Check == "" || entry.Fingerprint == "" {
			return nil, fmt.Errorf("entry %d lacks its path, check or fingerprint", i+1)
		}
	}
	return doc.Findings, nil
}

func (b *Baseline) entriesFor(findings []report.Finding) []Entry {
	var sources report.Sources
	entries := make([]Entry, len(findings))
	for i, f := range findings {
		entries[i] = Entry{project.Rel(b.root, f.Path), f.Function, f.Check, f.Message, sources.Fingerprint(f)}
	}
	return entries
}

// Encode returns the content of a file that excuses exactly findings.
func (b *Baseline) Encode(findings []report.Finding) ([]byte, error) {
	entries := b.entriesFor(findings)
	slices.SortFunc(entries, func(x, y Entry) int {
		return cmp.Or(cmp.Compare(x.Path, y.Path), cmp.Compare(x.Function, y.Function), cmp.Compare(x.Check, y.Check),
			cmp.Compare(x.Message, y.Message), cmp.Compare(x.Fingerprint, y.Fingerprint))
	})
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(document{version, entries})
	return out.Bytes(), err
}

// Filter returns the findings that no entry excuses, and uses up the entries that did.
func (b *Baseline) Filter(findings []report.Finding) []report.Finding {
	found := b.entriesFor(findings)
	excused := make([]bool, len(findings))
	// Exact matches go first, so that of two alike findings the new one is left.
	b.match(found, excused, func(e Entry) Entry { return e })
	b.match(found, excused, Entry.identity)
	var left []report.Finding
	for i, f := range findings {
		if !excused[i] {
			left = append(left, f)
		}
	}
	return left
}

func (b *Baseline) match(found []Entry, excused []bool, key func(Entry) Entry) {
	waiting := make(map[Entry][]int)
	for i, entry := range found {
		if !excused[i] {
			waiting[key(entry)] = append(waiting[key(entry)], i)
		}
	}
	b.entries = slices.DeleteFunc(b.entries, func(entry Entry) bool {
		queue := waiting[key(entry)]
		if len(queue) == 0 {
			return false
		}
		excused[queue[0]], waiting[key(entry)] = true, queue[1:]
		return true
	})
}

// Stale returns the unused entries whose file is gone, or for which
// searched says that the run would have found them.
func (b *Baseline) Stale(searched func(file, check string) bool) []Entry {
	return slices.DeleteFunc(slices.Clone(b.entries), func(entry Entry) bool {
		file := project.Abs(b.root, entry.Path)
		_, err := os.Stat(file)
		return !errors.Is(err, os.ErrNotExist) && !searched(file, entry.Check)
	})
}
