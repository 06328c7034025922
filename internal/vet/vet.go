// Package vet serves "go vet -vettool" and "go fix -fixtool".
package vet

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/singlechecker"
	"golang.org/x/tools/go/analysis/unitchecker"

	"github.com/urllint/urllint/analyzers"
	"github.com/urllint/urllint/internal/config"
	"github.com/urllint/urllint/internal/flow"
	"github.com/urllint/urllint/internal/project"
)

const (
	describeFlags   = "-flags"
	describeVersion = "-V=full"
)

// Invoked tells whether args, without the program's name, come from the go command.
func Invoked(args []string) bool {
	if len(args) == 0 {
		return false
	}
	last := args[len(args)-1]
	if last == describeFlags || last == describeVersion {
		return len(args) == 1
	}
	// A directory may be called x.cfg too.
	info, err := os.Stat(last)
	return strings.HasSuffix(last, ".cfg") && err == nil && info.Mode().IsRegular()
}

// Main answers the go command. If it has analysed a package, it does not return.
func Main() error {
	request := os.Args[len(os.Args)-1]
	if request == describeVersion {
		id, err := buildID()
		if err != nil {
			return err
		}
		_, err = fmt.Printf("urllint version devel buildID=%x\n", id)
		return err
	}
	analyzer, err := analyzerFor(request)
	if err != nil {
		return err
	}
	singlechecker.Main(analyzer)
	return nil
}

// analyzerFor configures the analyzer for the package that the file request describes.
func analyzerFor(request string) (*analysis.Analyzer, error) {
	if request == describeFlags {
		return dependencyAnalyzer()
	}
	unit, err := readUnit(request)
	if err != nil {
		return nil, err
	}
	if !isFirstParty(unit) {
		return dependencyAnalyzer()
	}
	cfg, err := config.Load(config.Find(unit.Dir))
	if err != nil {
		return nil, err
	}
	analyzer, err := analyzers.New(cfg)
	if err != nil {
		return nil, err
	}
	if cacheConfusesRoles() {
		promoteImport(unit, analyzer)
		err = writeUnit(request, unit)
	}
	return analyzer, err
}

// dependencyAnalyzer takes the same flags as the real one, and does no work.
func dependencyAnalyzer() (*analysis.Analyzer, error) {
	analyzer, err := analyzers.New(analyzers.Config{})
	if err != nil {
		return nil, err
	}
	analyzer.Requires, analyzer.ResultType = nil, nil
	analyzer.Run = func(*analysis.Pass) (any, error) { return nil, nil }
	// A dependency may import one of our modules, and must then be able to pass its facts on.
	analyzer.FactTypes = slices.Clone(flow.Analyzer.FactTypes)
	if cacheConfusesRoles() {
		silenceTestVariants(analyzer, false)
	}
	return analyzer, nil
}

// isFirstParty does not ask for a module, since files named on the command line come without one.
func isFirstParty(unit *unitchecker.Config) bool {
	version := unit.ModuleVersion // all that Go 1.26 gives
	if unit.Module != nil {
		version = unit.Module.Version
	}
	return version == "" && !project.Within(filepath.Join(os.Getenv("GOROOT"), "src"), unit.Dir)
}

func readUnit(request string) (*unitchecker.Config, error) {
	data, err := os.ReadFile(request)
	if err != nil {
		return nil, err
	}
	unit := new(unitchecker.Config)
	if err := json.Unmarshal(data, unit); err != nil {
		return nil, fmt.Errorf("%s was not written by go vet: %w", request, err)
	}
	return unit, nil
}

// writeUnit replaces a request, which lies in the go command's temporary directory.
func writeUnit(request string, unit *unitchecker.Config) error {
	data, err := json.Marshal(unit)
	if err != nil {
		return err
	}
	return os.WriteFile(request, data, 0o600)
}
