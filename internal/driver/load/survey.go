package load

import (
	"bytes"
	"go/parser"
	"go/token"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/urllint/urllint/internal/driver/cache"
	"github.com/urllint/urllint/internal/project"
)

// A survey records the files that can change under a listing. It goes by
// content: a modification time never vouches for a file.
type survey struct {
	Files map[string]fileState
	// Shape covers all that go list reads, and little else.
	Shape cache.Key

	nestedModules []string
	// paths holds every file and directory that was consulted.
	paths []string

	// These serve only until the survey is complete.
	tests    bool
	previous map[string]fileState
	goFiles  map[string][]string // the names in each directory
}

type fileState struct {
	Content cache.Key
	// Header covers a Go file's constraints, package clause and imports, and
	// the whole of any other file.
	Header cache.Key
	Size   int
}

// surveyTargets begins a survey with what the recursive patterns can see, which
// takes no listing. previous only saves parsing.
func (q *query) surveyTargets(tests bool, previous map[string]fileState) *survey {
	s := &survey{Files: map[string]fileState{}, tests: tests, previous: previous, goFiles: map[string][]string{}}
	for _, t := range q.targets {
		if t.recursive {
			found := walk(t.dir)
			maps.Copy(s.goFiles, found.goFiles)
			s.nestedModules = append(s.nestedModules, found.modules...)
		}
	}
	s.read(s.goFilePaths())
	return s
}

// completeSurvey adds the other files behind a listing to s, and sets its Shape.
func (q *query) completeSurvey(s *survey, packages []*Package) {
	moduleFiles, moduleDirs := q.moduleFiles(), map[string]bool{}
	for _, pkg := range packages {
		if !q.mutable(pkg) {
			continue
		}
		if _, walked := s.goFiles[pkg.Dir]; !walked {
			s.goFiles[pkg.Dir] = readDirectory(pkg.Dir).goFiles
			// A new go.mod above a package would move it to another module.
			for dir := pkg.Dir; pkg.Module != nil && project.Within(pkg.Module.Dir, dir) && !moduleDirs[dir]; dir = filepath.Dir(dir) {
				moduleDirs[dir] = true
			}
		}
	}
	for dir := range moduleDirs {
		moduleFiles = append(moduleFiles, filepath.Join(dir, "go.mod"))
	}
	for _, pkg := range packages {
		if pkg.Module != nil && pkg.Module.GoMod != "" && !project.Within(q.env["GOMODCACHE"], pkg.Module.GoMod) {
			moduleFiles = append(moduleFiles, pkg.Module.GoMod)
		}
	}

	s.read(append(moduleFiles, s.goFilePaths()...))

	files := slices.Sorted(maps.Keys(s.Files))
	shape := cache.Of(s.nestedModules...)
	for _, path := range files {
		shape.AddKey(path, s.Files[path].Header)
	}
	s.Shape = shape.Key()
	s.paths = slices.AppendSeq(files, maps.Keys(s.goFiles))
	s.previous, s.goFiles = nil, nil
}

func (s *survey) goFilePaths() (paths []string) {
	for dir, names := range s.goFiles {
		for _, name := range names {
			if s.tests || !isTestFile(name) {
				paths = append(paths, filepath.Join(dir, name))
			}
		}
	}
	return paths
}

// read records the state of those files that s lacks.
func (s *survey) read(files []string) {
	files = slices.DeleteFunc(files, func(path string) bool {
		_, known := s.Files[path]
		return known
	})
	slices.Sort(files)
	files = slices.Compact(files)
	for i, state := range readStates(files, s.previous) {
		s.Files[files[i]] = state
	}
}

// moduleFiles returns the files, present or not, that fix the build list.
func (q *query) moduleFiles() []string {
	var files []string
	roots := []string{q.dir}
	if work := q.env.workspace(); work != "" {
		members, _ := project.WorkspaceModules(q.dir) // a damaged file differs by content
		roots = append([]string{filepath.Dir(work)}, members...)
		files = append(files, work, work+".sum")
	}
	for _, root := range roots {
		files = append(files, filepath.Join(root, "go.mod"), filepath.Join(root, "go.sum"), filepath.Join(root, "vendor", "modules.txt"))
		// The go.mod of a local replacement counts even if nothing is imported from it.
		files = append(files, localReplacements(filepath.Join(root, "go.mod"))...)
	}
	return files
}

// mutable reports whether pkg's files can change while its directory and the
// Go version stay the same.
func (q *query) mutable(pkg *Package) bool {
	switch {
	case pkg.Dir == "":
		return false
	case len(pkg.Match) > 0:
		return true
	case pkg.Standard:
		return project.Within(q.env["GOROOT"], q.dir) || !isRelease(q.env["GOVERSION"])
	}
	return !project.Within(q.env["GOMODCACHE"], pkg.Dir)
}

// readStates reads files in parallel. One that cannot be read has the zero state.
func readStates(files []string, previous map[string]fileState) []fileState {
	states := make([]fileState, len(files))
	var next atomic.Int64
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			var content bytes.Buffer
			for i := next.Add(1) - 1; i < int64(len(files)); i = next.Add(1) - 1 {
				if readInto(&content, files[i]) != nil {
					continue
				}
				sum := cache.Sum(content.Bytes())
				if states[i] = previous[files[i]]; states[i].Content != sum {
					states[i] = fileState{sum, header(files[i], content.Bytes(), sum), content.Len()}
				}
			}
		})
	}
	workers.Wait()
	return states
}

// readInto replaces the content of buffer with that of a file.
func readInto(buffer *bytes.Buffer, path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	buffer.Reset()
	_, err = buffer.ReadFrom(file)
	return err
}

func header(path string, content []byte, whole cache.Key) cache.Key {
	if filepath.Ext(path) != ".go" {
		return whole
	}
	file, err := parser.ParseFile(token.NewFileSet(), path, content, parser.ImportsOnly|parser.SkipObjectResolution)
	if err != nil || bytes.IndexByte(content, 0) >= 0 {
		return whole
	}
	return cache.Of(string(content[:file.Package-file.FileStart]), file.Name.Name).Add(importPaths(file)...).Key()
}

// timestampSlack allows for file systems whose clock lags the system's.
const timestampSlack = 20 * time.Millisecond

// touchedSince reports whether anything surveyed was modified between start and now.
func (s *survey) touchedSince(start time.Time) bool {
	return slices.ContainsFunc(s.paths, func(path string) bool {
		info, err := os.Stat(path)
		return err == nil && info.ModTime().After(start.Add(-timestampSlack)) && time.Until(info.ModTime()) < time.Minute
	})
}
