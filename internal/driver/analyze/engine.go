// Package analyze type-checks the first-party packages of a program and runs
// an analyzer on them, in dependency order and in parallel.
//
// A package is seen in two ways. Its importers get a view: the types of its
// outline, shared among them. The analyzer gets a unit: its full syntax and
// types, private and dropped at once. Facts cross from one to the other by
// object path, as they cross between processes under go vet.
package analyze

import (
	"context"
	"go/token"
	"runtime"
	"strconv"
	"sync"
	"sync/atomic"

	"golang.org/x/tools/go/analysis"

	"github.com/urllint/urllint/internal/driver/cache"
	"github.com/urllint/urllint/internal/driver/load"
	"github.com/urllint/urllint/internal/driver/outline"
	"github.com/urllint/urllint/internal/report"
)

// Config says what to run.
type Config struct {
	// Analyzer must return a *check.Result.
	Analyzer *analysis.Analyzer
	// Salt identifies the settings of Analyzer.
	Salt string
	// UnsafeFixes says whether safe fixes will be applied together with unsafe ones.
	UnsafeFixes bool
	// KeepTypes spends memory on making later programs quicker. Without it, the
	// types of a package go as soon as nothing left to analyse can refer to them.
	KeepTypes bool
	Cache     *cache.Store
}

// An Engine analyses programs. It remembers its work by content, so a second
// program costs only as much as it differs from the first.
type Engine struct {
	Config
	identity cache.Key
	fset     *token.FileSet
	nextBase atomic.Int64
	// cpu bounds the work in progress. Nothing that holds a slot waits for another.
	cpu chan struct{}

	outlines memo[*outline.Outline]
	types    memo[*declarations]
	outcomes sync.Map // cache.Key to *outcome

	// Once a file is unreadable or has changed, keys no longer describe results.
	unreadable atomic.Bool
	changed    atomic.Pointer[error]
}

// A Summary is what analysing a program established, in no order.
type Summary struct {
	// Findings holds those in the roots.
	Findings []report.Finding
	// Problems says briefly what was not analysed in full.
	Problems []load.Problem
	// Errors holds every error and failure behind Problems.
	Errors []load.Problem
}

// New returns an Engine.
func New(cfg Config) (*Engine, error) {
	if err := analysis.Validate([]*analysis.Analyzer{cfg.Analyzer}); err != nil {
		return nil, err
	}
	if err := registerFacts(cfg.Analyzer); err != nil {
		return nil, err
	}
	e := &Engine{
		Config:   cfg,
		identity: cache.Of(cfg.Analyzer.Name, cfg.Salt, strconv.FormatBool(cfg.UnsafeFixes)).Key(),
		fset:     token.NewFileSet(),
		cpu:      make(chan struct{}, runtime.GOMAXPROCS(0)),
	}
	e.outlines.keep, e.types.keep = cfg.KeepTypes, cfg.KeepTypes
	e.nextBase.Store(1)
	return e, nil
}

// Analyze analyses the first-party packages of program. It calls progress as
// each is done, never twice at once. It fails with load.ErrChanged if a file
// is edited meanwhile, after which the Engine is of no more use.
func (e *Engine) Analyze(ctx context.Context, program *load.Program, progress func(done, total int)) (*Summary, error) {
	programKey, whole := program.Key()
	key := new(cache.Hash).AddKey("summary", programKey).AddKey("engine", e.identity).Key()
	if whole {
		if summary := cache.Get[Summary](e.Cache, key); summary != nil {
			return summary, nil
		}
	}

	units := newGraph(e, program).units
	finished := make(chan struct{}, len(units))
	for _, u := range units {
		go func() {
			u.run(ctx)
			finished <- struct{}{}
		}()
	}
	for done := range units {
		select {
		case <-finished:
			progress(done+1, len(units))
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	if err := e.interruption(ctx); err != nil {
		return nil, err
	}

	summary := new(Summary)
	for _, u := range units {
		summary.Findings = append(summary.Findings, u.findings()...)
		summary.Problems = append(summary.Problems, u.outcome.Problems...)
		summary.Errors = append(summary.Errors, u.outcome.Errors...)
	}
	if whole {
		cache.Put(e.writableCache(), key, summary)
	}
	return summary, nil
}

func (e *Engine) interruption(ctx context.Context) error {
	if err := e.changed.Load(); err != nil {
		return *err
	}
	return ctx.Err()
}

// writableCache returns the cache, or nil once a file could not be read.
func (e *Engine) writableCache() *cache.Store {
	if e.unreadable.Load() {
		return nil
	}
	return e.Cache
}

// work runs f when a processor is free.
func (e *Engine) work(f func()) {
	e.cpu <- struct{}{}
	defer func() { <-e.cpu }()
	f()
}
