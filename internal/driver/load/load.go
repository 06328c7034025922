// Package load finds the packages that a command line names, and what they
// import. It reads metadata only, and asks the go command only if something
// that the answer depends on has changed.
package load

import (
	"context"
	"fmt"
	"go/build"
	"go/token"
	"go/version"
	"slices"

	"github.com/urllint/urllint/internal/driver/cache"
	"github.com/urllint/urllint/internal/project"
)

// Config says how to interpret arguments.
type Config struct {
	Dir   string // absolute
	Tags  string
	Tests bool
	Cache *cache.Store
}

// A Selection is the code that a command line names.
type Selection struct {
	// Programs holds one Program for each module or workspace.
	Programs []*Program
	Problems []Problem
	Notes    []string
}

// Load resolves package patterns and file names. It fails only if it can
// establish nothing.
func Load(ctx context.Context, cfg Config, arguments []string) (*Selection, error) {
	plan := planner{Config: cfg, byModule: map[string]*query{}}
	for _, argument := range arguments {
		if err := plan.add(ctx, argument); err != nil {
			return nil, err
		}
	}
	s := &Selection{Notes: plan.notes}
	matched := map[string]bool{}
	for _, q := range plan.queries {
		l, err := q.listing(ctx, cfg)
		if err != nil && (len(plan.queries) == 1 || ctx.Err() != nil) {
			return nil, err
		}
		for _, t := range q.targets {
			matched[t.argument] = matched[t.argument] || err != nil ||
				slices.ContainsFunc(l.Packages, func(pkg *Package) bool { return slices.Contains(pkg.Match, t.pattern) })
		}
		if err != nil {
			s.Problems = append(s.Problems, ProblemAt(token.Position{}, "%v", err))
			continue
		}
		s.add(newProgram(q, cfg, l))
	}
	for argument, found := range matched {
		if !found {
			s.Problems = append(s.Problems, Problem{Message: argument + " matched no packages"})
		}
	}
	for _, p := range s.Programs {
		for _, dir := range p.listing.Survey.nestedModules {
			if !plan.covers(dir) {
				s.Notes = append(s.Notes, fmt.Sprintf("skipped %s: it is a nested module, which needs a pattern of its own", project.Rel(cfg.Dir, dir)))
			}
		}
	}
	return s, nil
}

// covers reports whether a recursive pattern starts at dir.
func (p *planner) covers(dir string) bool {
	q := p.byModule[dir]
	return q != nil && slices.ContainsFunc(q.targets, func(t target) bool { return t.recursive && t.dir == dir })
}

func (s *Selection) add(p *Program) {
	s.Programs = append(s.Programs, p)
	s.Notes = append(s.Notes, p.listing.Warnings...)
	if p.listing.Failure != "" {
		s.Problems = append(s.Problems, ProblemAt(token.Position{}, "%s", p.listing.Failure))
	}
	for _, file := range p.query.files {
		if !p.Reported[file] {
			s.Notes = append(s.Notes, fmt.Sprintf("skipped %s: its name or build constraints exclude it from this build", project.Rel(p.config.Dir, file)))
		}
	}
	for _, pkg := range p.Needed() {
		if pkg.Error != nil {
			s.Problems = append(s.Problems, listProblem(pkg, p.query.dir))
		}
		if m := pkg.Module; m != nil && p.FirstParty(pkg) && TooNew("go"+m.GoVersion) {
			s.Problems = append(s.Problems, ProblemAt(token.Position{Filename: m.GoMod},
				"module %s needs Go %s, but urllint was built with %s; build it again with the newer Go", m.Path, m.GoVersion, BuiltWith()))
		}
	}
}

// BuiltWith returns the newest language version that this program can read.
func BuiltWith() string { return build.Default.ReleaseTags[len(build.Default.ReleaseTags)-1] }

// TooNew reports whether goVersion has a newer language than BuiltWith.
func TooNew(goVersion string) bool { return version.Compare(version.Lang(goVersion), BuiltWith()) > 0 }
