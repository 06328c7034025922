package analyze

import (
	"context"
	"slices"
	"strings"

	"github.com/urllint/urllint/internal/driver/cache"
	"github.com/urllint/urllint/internal/driver/load"
	"github.com/urllint/urllint/internal/report"
)

// A unit is a set of files that are analysed together: a package, with or
// without its tests, or its external tests.
type unit struct {
	*graph
	pkg     *load.Package
	path    string
	files   []string
	imports imports
	// onlyTests means that another unit answers for the other files.
	onlyTests bool
	// tested is, for external tests, the unit that holds the package's own.
	tested *unit

	needs []*unit // for their facts
	size  int     // of files, in bytes
	place int     // in the queue, from 1

	done    chan struct{} // closed once outcome is set
	outcome *outcome
}

// An outcome is all that outlives the analysis of a unit.
type outcome struct {
	Summary
	Facts    []byte
	FactsKey cache.Key
	// Consulted holds the FactsKey of each package whose facts were asked for.
	// The unit's key leaves facts out, so that a change in one reaches only
	// the packages that looked.
	Consulted map[string]cache.Key
}

func (u *unit) run(ctx context.Context) {
	defer close(u.done)
	defer func() { u.imports = nil }()
	key := u.key()
	known := u.recall(key)
	var imp *importer
	if known == nil && u.headStarts.Add(-1) >= 0 {
		imp = u.newImporter(u.pkg, u.imports) // while other units work out the facts
	}
	for _, needed := range u.needs {
		<-needed.done
	}
	if known != nil && u.current(known) {
		u.outcome = known
		return
	}
	ticket := u.gate.enter(u.size, u.place)
	<-ticket.admitted
	defer u.gate.leave(ticket)
	if imp == nil {
		imp = u.newImporter(u.pkg, u.imports)
	}
	u.work(func() {
		if u.interruption(ctx) != nil {
			u.outcome = new(outcome)
			return
		}
		u.outcome = u.analyze(imp)
		if u.interruption(ctx) == nil {
			u.outcomes.Store(key, u.outcome)
			cache.Put(u.writableCache(), key, u.outcome)
		}
	})
}

func (u *unit) key() cache.Key {
	module := u.module()
	h := cache.Of("unit", u.path, module.Path, module.GoVersion, u.program.GOARCH()).AddKey("engine", u.identity)
	return u.addKeys(u.program.HashFiles(h, u.files), u.imports).Key()
}

func (u *unit) recall(key cache.Key) (known *outcome) {
	if value, ok := u.outcomes.Load(key); ok {
		return value.(*outcome)
	}
	u.work(func() { known = cache.Get[outcome](u.Cache, key) })
	if known != nil {
		u.outcomes.Store(key, known)
	}
	return known
}

// current reports whether the facts that known relied on still hold.
func (u *unit) current(known *outcome) bool {
	for path, key := range known.Consulted {
		if provider := u.provider(path); provider == nil || provider.outcome.FactsKey != key {
			return false
		}
	}
	return true
}

// provider returns the unit that has the facts of a package below u, or nil.
func (u *unit) provider(importPath string) *unit {
	if u.tested != nil && importPath == u.pkg.ImportPath {
		return u.tested
	}
	return u.providers[importPath]
}

// findings returns those that u answers for.
func (u *unit) findings() []report.Finding {
	if len(u.pkg.Match) == 0 {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(u.outcome.Findings), func(f report.Finding) bool {
		return u.onlyTests && !strings.HasSuffix(f.Path, "_test.go")
	})
}
