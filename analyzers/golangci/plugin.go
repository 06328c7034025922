// Package golangci registers urllint as a golangci-lint module plugin.
// Import it for its side effect, as "golangci-lint custom" does.
//
// The plugin's settings have the keys of .urllint.yml. It does not read that
// file, because golangci-lint's cache would not notice when it changes.
package golangci

import (
	"fmt"

	"github.com/golangci/plugin-module-register/register"
	"golang.org/x/tools/go/analysis"

	"github.com/urllint/urllint/analyzers"
	"github.com/urllint/urllint/internal/config"
)

func init() { register.Plugin("urllint", newPlugin) }

type plugin struct{ cfg analyzers.Config }

func newPlugin(settings any) (register.LinterPlugin, error) {
	cfg, err := config.FromSettings(settings)
	if err != nil {
		return nil, fmt.Errorf("linters.settings.custom.urllint.settings: %w", err)
	}
	return plugin{cfg}, nil
}

func (p plugin) BuildAnalyzers() ([]*analysis.Analyzer, error) {
	analyzer, err := analyzers.NewHosted(p.cfg)
	if err != nil {
		return nil, err
	}
	return []*analysis.Analyzer{analyzer}, nil
}

func (plugin) GetLoadMode() string { return register.LoadModeTypesInfo }
