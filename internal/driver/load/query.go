package load

import (
	"context"
	"errors"
	"fmt"
	"go/build"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urllint/urllint/internal/project"
)

// A query is the part of a command line that one go list can answer: that
// within one module or workspace.
type query struct {
	goCommand
	env environment
	// targets holds the patterns, whose packages are reported whole.
	targets []target
	// files holds the file arguments, which are reported without their siblings.
	files []string
	// bareGoMod stands in for go.mod once the go command has refused the real one.
	bareGoMod []byte
}

// A target is a pattern.
type target struct {
	argument string // as the user wrote it
	pattern  string // as the go command gets it
	// dir is the directory that a local pattern starts from, else empty.
	dir       string
	recursive bool
}

// A planner sorts arguments into queries.
type planner struct {
	Config
	queries  []*query
	byModule map[string]*query
	notes    []string
}

func (p *planner) add(ctx context.Context, argument string) error {
	path := project.Abs(p.Dir, argument)
	info, err := os.Stat(path)
	isLocal := build.IsLocalImport(filepath.ToSlash(argument)) || filepath.IsAbs(argument)
	switch {
	case err == nil && !info.IsDir() && strings.HasSuffix(path, ".go"):
		return p.addFile(ctx, path)
	case err == nil && !info.IsDir() && isLocal:
		return fmt.Errorf("%s is not a Go file", argument)
	case isLocal:
		return p.addDirectory(ctx, argument, path)
	case err != nil && strings.HasSuffix(path, ".go") && !looksRemote(argument):
		return fmt.Errorf("%s: %w", argument, errors.Unwrap(err))
	}
	q, err := p.queryFor(ctx, p.Dir)
	if err != nil {
		return err
	}
	q.targets = append(q.targets, target{argument: argument, pattern: argument})
	return nil
}

// looksRemote tells an import path such as github.com/nats-io/nats.go from a file.
func looksRemote(argument string) bool {
	host, _, found := strings.Cut(argument, "/")
	return found && strings.Contains(host, ".")
}

func (p *planner) addFile(ctx context.Context, path string) error {
	dir := filepath.Dir(path)
	root := project.ModuleRoot(dir)
	// Hooks pass every staged file, so skip those that ./... would.
	from := root
	if project.Within(p.Dir, dir) {
		from = p.Dir
	}
	if from != "" && from != dir {
		for element := range strings.SplitSeq(project.Rel(from, dir), "/") {
			if project.SkippedByGo(element) {
				p.notes = append(p.notes, fmt.Sprintf("skipped %s: it is under %s (name its directory to analyse it)", project.Rel(p.Dir, path), element))
				return nil
			}
		}
	}
	if !p.Tests && isTestFile(path) {
		p.notes = append(p.notes, fmt.Sprintf("skipped %s: test files need -tests", project.Rel(p.Dir, path)))
		return nil
	}
	var overrides []string
	if root == "" {
		overrides = []string{"GO111MODULE=off"} // lets a directory be a package by itself
	}
	q, err := p.queryFor(ctx, dir, overrides...)
	if err != nil {
		return err
	}
	q.files = append(q.files, path)
	return nil
}

func (p *planner) addDirectory(ctx context.Context, argument, path string) error {
	dir := path
	prefix, _, recursive := strings.Cut(path, "...")
	if recursive {
		dir = filepath.Dir(prefix + "_")
	}
	if _, err := os.Stat(dir); err != nil {
		return fmt.Errorf("%s: %w", argument, errors.Unwrap(err))
	}
	if project.ModuleRoot(dir) == "" && path == filepath.Join(dir, "...") {
		// Above every module, as at the root of a workspace, it means those below.
		if modules := walk(dir).modules; len(modules) > 0 {
			for _, module := range modules {
				if err := p.addDirectory(ctx, argument, filepath.Join(module, "...")); err != nil {
					return err
				}
			}
			return nil
		}
	}
	q, err := p.queryFor(ctx, dir)
	if err != nil {
		return err
	}
	if project.ModuleRoot(dir) == "" && q.env["GOMOD"] != "" {
		return fmt.Errorf("%s: no go.mod file in %s or any directory above it", argument, dir)
	}
	q.targets = append(q.targets, target{argument, q.localPattern(path), dir, recursive})
	return nil
}

// queryFor returns the query of the module or workspace that holds dir.
func (p *planner) queryFor(ctx context.Context, dir string, overrides ...string) (*query, error) {
	root := project.ModuleRoot(dir)
	if root != "" {
		dir = root
	}
	id := dir + strings.Join(overrides, " ")
	if q := p.byModule[id]; q != nil {
		return q, nil
	}
	q := &query{goCommand: goCommand{dir, overrides}}
	var err error
	if q.env, err = q.environment(ctx); err != nil {
		return nil, err
	}
	if work := q.env.workspace(); work != "" {
		members, err := project.WorkspaceModules(dir)
		if err != nil {
			return nil, err
		}
		if root != "" && !slices.ContainsFunc(members, func(member string) bool { return project.Resolve(member) == project.Resolve(root) }) {
			// A module that the workspace leaves out still builds by itself.
			q.overrides = append(q.overrides, "GOWORK=off")
			if q.env, err = q.environment(ctx); err != nil {
				return nil, err
			}
		} else if i := slices.IndexFunc(p.queries, func(other *query) bool { return other.env.workspace() == work }); i >= 0 {
			p.byModule[id] = p.queries[i]
			return p.queries[i], nil
		}
	}
	p.byModule[id] = q
	p.queries = append(p.queries, q)
	return q, nil
}

// localPattern spells path as go list will in a package's Match.
func (q *query) localPattern(path string) string {
	rel := project.Rel(q.dir, path)
	if build.IsLocalImport(rel) || filepath.IsAbs(rel) {
		return rel
	}
	return "./" + rel
}

// patterns returns the arguments for go list, sorted.
func (q *query) patterns() []string {
	var patterns []string
	for _, t := range q.targets {
		patterns = append(patterns, t.pattern)
	}
	for _, file := range q.files {
		patterns = append(patterns, q.localPattern(filepath.Dir(file)))
	}
	slices.Sort(patterns)
	return slices.Compact(patterns)
}

// hidden reports whether the go command ignores a file or directory of this name.
func hidden(name string) bool { return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "_") }

func isTestFile(path string) bool { return strings.HasSuffix(path, "_test.go") }
