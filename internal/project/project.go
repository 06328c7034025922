// Package project finds the module, workspace and repository around a directory.
// Directories are absolute, and "" means that there is none.
package project

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/mod/modfile"
)

// ModuleRoot returns the nearest directory at or above dir that has a go.mod.
func ModuleRoot(dir string) string { return nearest(dir, "go.mod") }

// RepositoryRoot returns the top of the git work tree that holds dir.
func RepositoryRoot(dir string) string { return nearest(dir, ".git") }

// Top returns the widest of the repository, workspace and module around dir, or else dir.
func Top(dir string) string {
	return cmp.Or(RepositoryRoot(dir), WorkspaceRoot(dir), ModuleRoot(dir), dir)
}

// WorkspaceRoot returns the directory of the go.work file in force in dir.
func WorkspaceRoot(dir string) string {
	if file := workFile(dir); file != "" {
		return filepath.Dir(file)
	}
	return ""
}

// WorkspaceModules returns the roots of the modules of the workspace in force in dir.
func WorkspaceModules(dir string) ([]string, error) {
	file := workFile(dir)
	if file == "" {
		return nil, nil
	}
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	work, err := modfile.ParseWork(file, data, nil)
	if err != nil {
		return nil, err
	}
	roots := make([]string, len(work.Use))
	for i, use := range work.Use {
		roots[i] = Abs(filepath.Dir(file), use.Path)
	}
	return roots, nil
}

// Abs resolves path against dir.
func Abs(dir, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}

// Rel returns path relative to dir if that is possible, with forward slashes.
func Rel(dir, path string) string {
	if relative, err := filepath.Rel(dir, path); err == nil {
		path = relative
	}
	return filepath.ToSlash(path)
}

// Resolve returns path without symbolic links, or as it is if it does not exist.
func Resolve(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return path
}

// Within tells whether path is dir or lies below it.
func Within(dir, path string) bool { return filepath.IsLocal(Rel(dir, path)) }

// SkippedByGo tells whether the go command leaves a directory of this name out of "...".
func SkippedByGo(name string) bool {
	return name == "testdata" || name == "vendor" || name[0] == '.' || name[0] == '_'
}

// WalkDirs visits root and the readable directories below it that may hold packages.
// It passes on what it has read of each.
func WalkDirs(root string, visit func(dir string, entries []fs.DirEntry)) {
	entries, _ := os.ReadDir(root) // the go command reports what cannot be read
	visit(root, entries)
	for _, entry := range entries {
		if entry.IsDir() && !SkippedByGo(entry.Name()) && entry.Name() != "node_modules" {
			WalkDirs(filepath.Join(root, entry.Name()), visit)
		}
	}
}

func workFile(dir string) string {
	switch setting := os.Getenv("GOWORK"); setting {
	case "off":
		return ""
	case "", "auto":
		if root := nearest(dir, "go.work"); root != "" {
			return filepath.Join(root, "go.work")
		}
		return ""
	default:
		return setting
	}
}

func nearest(dir, name string) string {
	for {
		if _, err := os.Stat(filepath.Join(dir, name)); err == nil {
			return dir
		}
		parent := filepath.Dir(dir)
		if parent == dir {
			return ""
		}
		dir = parent
	}
}
