package vet

import (
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/urllint/urllint/internal/config"
	"github.com/urllint/urllint/internal/driver/cache"
	"github.com/urllint/urllint/internal/project"
)

// buildID hashes what our output depends on and the go command does not know of.
// It becomes part of the key of every result that the go command caches.
func buildID() ([]byte, error) {
	executable, err := cache.ExecutableID()
	if err != nil {
		return nil, err
	}
	hash := sha256.New()
	fmt.Fprintln(hash, executable)
	roots, err := mainModules()
	if err != nil {
		return nil, err
	}
	for _, root := range roots {
		// Reporting a bad file here says it once, not once for each package.
		cfg, err := config.Load(config.Find(root))
		if err != nil {
			return nil, err
		}
		fmt.Fprintf(hash, "%#v\n", cfg)
		if cacheConfusesRoles() {
			listTestedPackages(hash, root)
		}
	}
	return hash.Sum(nil), nil
}

func mainModules() ([]string, error) {
	dir, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	roots, err := project.WorkspaceModules(dir)
	if root := project.ModuleRoot(dir); len(roots) == 0 && root != "" {
		roots = []string{root}
	}
	return roots, err
}

// listTestedPackages writes the directories of the module that have in-package
// tests. Whether an import is promoted depends on that, and its key does not.
func listTestedPackages(w io.Writer, root string) {
	var mu sync.Mutex
	var tested []string
	var reading errgroup.Group
	reading.SetLimit(runtime.GOMAXPROCS(0))
	project.WalkDirs(root, func(dir string, entries []os.DirEntry) {
		if !slices.ContainsFunc(entries, func(entry os.DirEntry) bool { return isTestFile(entry.Name()) }) {
			return
		}
		reading.Go(func() error {
			if hasInPackageTests(dir, nil) {
				mu.Lock()
				defer mu.Unlock()
				tested = append(tested, project.Rel(root, dir))
			}
			return nil
		})
	})
	_ = reading.Wait() // nothing fails
	slices.Sort(tested)
	fmt.Fprintf(w, "%q\n", tested)
}
