package driver

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/urllint/urllint/internal/driver/analyze"
	"github.com/urllint/urllint/internal/driver/cache"
	"github.com/urllint/urllint/internal/driver/load"
	"github.com/urllint/urllint/internal/report"
)

// Run analyses the code that opts names. It fails only if it can establish
// nothing; lesser trouble is in the result's Problems.
func Run(ctx context.Context, opts Options) (*Result, error) {
	s, found, err := start(ctx, opts, false)
	if err != nil {
		return nil, err
	}
	return s.result(found.Findings, found.Problems), nil
}

// A session is loaded code, and an engine that has seen it.
type session struct {
	Options
	*load.Selection
	engine *analyze.Engine
}

// attempts is how often a run starts afresh because files are being saved.
const attempts = 3

// start loads and analyses the code as it is on disk.
func start(ctx context.Context, opts Options, keepTypes bool) (*session, *analyze.Summary, error) {
	if len(opts.Patterns) == 0 {
		opts.Patterns = []string{"./..."}
	}
	if opts.Progress == nil {
		opts.Progress = func(int, int) {}
	}
	store := cache.Open(opts.CacheDir)
	defer store.Trim()
	for attempt := 1; ; attempt++ {
		opts.Progress(0, 0)
		s := &session{Options: opts}
		var err error
		s.engine, err = analyze.New(analyze.Config{Analyzer: opts.Analyzer, Salt: opts.Salt, UnsafeFixes: opts.UnsafeFixes, KeepTypes: keepTypes, Cache: store})
		if err != nil {
			return nil, nil, err
		}
		s.Selection, err = load.Load(ctx, load.Config{Dir: opts.Dir, Tags: opts.Tags, Tests: opts.Tests, Cache: store}, opts.Patterns)
		if err != nil {
			return nil, nil, err
		}
		if opts.Loaded != nil {
			opts.Loaded(s.size())
		}
		found, err := s.analyze(ctx, nil)
		if !errors.Is(err, load.ErrChanged) || attempt == attempts {
			return s, found, err
		}
	}
}

func (s *session) size() (size int) {
	for _, program := range s.Programs {
		size += program.Size(slices.Collect(maps.Keys(program.Reported)))
	}
	return size
}

// analyze analyses every program, with contents in place of some files. The
// findings are sorted, and include the siblings of files that were named.
func (s *session) analyze(ctx context.Context, contents map[string][]byte) (*analyze.Summary, error) {
	all := new(analyze.Summary)
	for _, program := range s.Programs {
		if len(contents) > 0 {
			var err error
			if program, err = program.With(ctx, contents); err != nil {
				return nil, err
			}
		}
		summary, err := s.engine.Analyze(ctx, program, s.Progress)
		if err != nil {
			return nil, err
		}
		all.Findings = append(all.Findings, summary.Findings...)
		all.Problems = append(all.Problems, summary.Problems...)
		all.Errors = append(all.Errors, summary.Errors...)
	}
	// Two programs may hold the same package.
	slices.SortStableFunc(all.Findings, compareFindings)
	all.Findings = slices.CompactFunc(all.Findings, func(a, b report.Finding) bool { return compareFindings(a, b) == 0 })
	return all, nil
}

func compareFindings(a, b report.Finding) int {
	return cmp.Or(cmp.Compare(a.Path, b.Path), a.Start.Offset-b.Start.Offset, a.End.Offset-b.End.Offset,
		cmp.Compare(a.Check, b.Check), cmp.Compare(a.Message, b.Message))
}

// owner returns the program that reports on a file, or nil.
func (s *session) owner(path string) *load.Program {
	for _, program := range s.Programs {
		if program.Reported[path] {
			return program
		}
	}
	return nil
}

// reported returns the findings in the files that were asked for.
func (s *session) reported(findings []report.Finding) []report.Finding {
	return slices.DeleteFunc(slices.Clone(findings), func(f report.Finding) bool { return s.owner(f.Path) == nil })
}

func (s *session) result(findings []report.Finding, problems []Problem) *Result {
	problems = slices.Concat(s.Problems, problems)
	slices.SortFunc(problems, Problem.Compare)
	// The go command and the parser may both complain of one place.
	problems = slices.CompactFunc(problems, func(p, q Problem) bool {
		return p == q || p.Line > 0 && p.Path == q.Path && p.Line == q.Line && p.Column == q.Column
	})
	var files []string
	for _, program := range s.Programs {
		files = slices.AppendSeq(files, maps.Keys(program.Reported))
	}
	return &Result{Findings: s.reported(findings), Problems: problems, Notes: sortedSet(s.Notes), Files: sortedSet(files)}
}

func sortedSet(list []string) []string { return slices.Compact(slices.Sorted(slices.Values(list))) }
