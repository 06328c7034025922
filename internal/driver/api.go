// Package driver runs an analyzer over Go packages without compiling them,
// caches its results, and applies its fixes.
package driver

import (
	"golang.org/x/tools/go/analysis"

	"github.com/urllint/urllint/internal/driver/load"
	"github.com/urllint/urllint/internal/report"
)

// Options describes a run.
type Options struct {
	// Dir is the absolute directory that Patterns are relative to.
	Dir string
	// Patterns holds package patterns and .go files. The default is "./...".
	Patterns []string
	// Tags is the value of the go command's -tags flag.
	Tags  string
	Tests bool
	// UnsafeFixes lets Fix apply the fixes that are not safe.
	UnsafeFixes bool
	// Analyzer must return a *check.Result.
	Analyzer *analysis.Analyzer
	// CacheDir is empty to run without a cache.
	CacheDir string
	// Salt must change whenever the settings of Analyzer do.
	Salt string
	// Loaded, if set, is told the bytes of source that the patterns name.
	Loaded func(size int)
	// Progress, if set, is told how many packages are done. Calls do not overlap.
	Progress func(done, total int)
}

// A Result is what a run established. Its lists are sorted.
type Result struct {
	Findings []report.Finding
	// Problems says what could not be analysed in full.
	Problems []Problem
	// Notes names what was left out by design, such as nested modules.
	Notes []string
	// Files holds the absolute paths of the files that Findings covers.
	Files []string
}

// A Problem is a reason why some code was not analysed in full.
type Problem = load.Problem

// A Repair is a set of fixes that has been verified in memory.
type Repair struct {
	// Result describes the code as it is once Changes are written.
	Result
	Changes []Change
	// Fixed counts the findings that Changes removes.
	Fixed int
	// Dropped holds those of Findings whose fix was refused.
	Dropped []Dropped
}

// A Change is the new content of one file.
type Change struct {
	Path     string
	Old, New []byte
}

// Dropped is a finding whose fix was not applied.
type Dropped struct {
	Finding report.Finding
	Reason  string
}
