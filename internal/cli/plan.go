package cli

import (
	"fmt"
	"go/build"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urllint/urllint/analyzers"
	"github.com/urllint/urllint/internal/config"
	"github.com/urllint/urllint/internal/driver"
	"github.com/urllint/urllint/internal/project"
)

// A job is the part of the command line that one configuration governs.
type job struct {
	config analyzers.Config
	driver.Options
}

// plan makes one job for each configuration file in play, which is nearly always one.
// A module thus has the same settings wherever the command is started, as under go vet.
func (c *command) plan() ([]job, error) {
	var files []string
	patterns := make(map[string][]string)
	for _, given := range c.patterns {
		for _, pattern := range c.splitByConfig(given) {
			file := c.configFor(pattern)
			if patterns[file] == nil {
				files = append(files, file)
			}
			patterns[file] = append(patterns[file], pattern)
		}
	}
	jobs := make([]job, len(files))
	for i, file := range files {
		cfg, err := config.Load(file)
		if err != nil {
			return nil, err
		}
		c.override(&cfg)
		analyzer, err := analyzers.New(cfg)
		if err != nil {
			return nil, err
		}
		jobs[i] = job{cfg, driver.Options{
			Dir:         c.dir,
			Patterns:    patterns[file],
			Tags:        c.tags,
			Tests:       cfg.Tests,
			UnsafeFixes: cfg.UnsafeFixes,
			Analyzer:    analyzer,
			CacheDir:    c.cacheDir(),
			Loaded:      c.pacer.expect,
			Salt:        fmt.Sprintf("%#v", cfg),
		}}
	}
	return jobs, nil
}

func (c *command) configFor(pattern string) string {
	if c.config != "" {
		return project.Abs(c.dir, c.config)
	}
	return config.Find(c.startOf(pattern))
}

// startOf returns the directory that pattern names or starts from.
func (c *command) startOf(pattern string) string {
	switch {
	case strings.HasSuffix(pattern, ".go"):
		return filepath.Dir(project.Abs(c.dir, pattern))
	case build.IsLocalImport(filepath.ToSlash(pattern)) || filepath.IsAbs(pattern):
		return project.Abs(c.dir, strings.TrimSuffix(pattern, "..."))
	}
	return c.dir
}

// splitByConfig turns a pattern that spans modules into one for each, if their configurations differ.
func (c *command) splitByConfig(pattern string) []string {
	var modules []string
	start := c.startOf(pattern)
	switch {
	case pattern == "work":
		modules, _ = project.WorkspaceModules(start) // the go command will describe a broken go.work
	case strings.HasSuffix(pattern, "/...") && project.ModuleRoot(start) == "" && (start != c.dir || pattern == "./..."):
		project.WalkDirs(start, func(dir string, _ []os.DirEntry) {
			if project.ModuleRoot(dir) == dir && project.ModuleRoot(filepath.Dir(dir)) == "" {
				modules = append(modules, dir)
			}
		})
	}
	parts := make([]string, len(modules))
	for i, module := range modules {
		parts[i] = filepath.Join(module, "...")
	}
	if slices.ContainsFunc(parts, func(part string) bool { return c.configFor(part) != c.configFor(pattern) }) {
		return parts
	}
	return []string{pattern}
}

func (c *command) cacheDir() string {
	if c.noCache {
		return ""
	}
	if dir := os.Getenv("URLLINT_CACHE"); dir != "" {
		return project.Abs(c.dir, dir)
	}
	dir, err := os.UserCacheDir()
	if err != nil {
		return "" // having no home costs only time
	}
	return filepath.Join(dir, "urllint")
}
