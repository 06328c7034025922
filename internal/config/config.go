// Package config finds and reads .urllint.yml, and the same settings given inline.
package config

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/urllint/urllint/analyzers"
	"github.com/urllint/urllint/internal/project"
)

// version is the newest version of the format, and the meaning of a file without one.
const version = 1

type document struct {
	Version          int `yaml:"version"`
	analyzers.Config `yaml:",inline"`
}

// Find returns the file that configures the code in dir, or "". It is the first
// one at the root of the module, of the workspace, or of the repository.
func Find(dir string) string {
	for _, root := range []string{cmp.Or(project.ModuleRoot(dir), dir), project.WorkspaceRoot(dir), project.RepositoryRoot(dir)} {
		for _, name := range []string{".urllint.yml", ".urllint.yaml"} {
			// A file that is there but cannot be read is for Load to complain about.
			file := filepath.Join(root, name)
			if _, err := os.Lstat(file); root != "" && !errors.Is(err, fs.ErrNotExist) {
				return file
			}
		}
	}
	return ""
}

// Load reads the file at an absolute path. The path "" gives the defaults.
func Load(path string) (analyzers.Config, error) {
	if path == "" {
		return analyzers.Config{}, nil
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return analyzers.Config{}, fmt.Errorf("reading configuration: %w", err)
	}
	cfg, err := parse(data)
	if located, ok := errors.AsType[*lineError](err); ok {
		return cfg, fmt.Errorf("%s:%d: %w", path, located.line, err)
	} else if err != nil {
		return cfg, fmt.Errorf("%s: %w", path, err)
	}
	cfg.Root = filepath.Dir(path)
	return cfg, nil
}

// FromSettings reads settings that another program has decoded into maps and lists.
func FromSettings(settings any) (analyzers.Config, error) {
	var root yaml.Node
	if err := root.Encode(settings); err != nil {
		return analyzers.Config{}, err
	}
	return decode(&root)
}

func parse(data []byte) (analyzers.Config, error) {
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	var first, second yaml.Node
	if err := decoder.Decode(&first); errors.Is(err, io.EOF) {
		return analyzers.Config{}, nil
	} else if err != nil {
		return analyzers.Config{}, fmt.Errorf("not valid YAML: %s", strings.TrimPrefix(err.Error(), "yaml: "))
	}
	if err := decoder.Decode(&second); !errors.Is(err, io.EOF) && (err != nil || !isNull(second.Content[0])) {
		return analyzers.Config{}, errors.New("holds more than one YAML document; remove the --- between them")
	}
	return decode(first.Content[0])
}

func decode(root *yaml.Node) (analyzers.Config, error) {
	doc := document{Version: version}
	// The version comes first: a newer file is expected to have unknown keys.
	if node := child(root, "version"); node != nil && node.Decode(&doc.Version) == nil && doc.Version != version {
		return doc.Config, errorAt(node, fmt.Errorf("version %d is not supported: this urllint reads version %d", doc.Version, version))
	}
	if err := checkShape(root, "the configuration", documentType); err != nil {
		return doc.Config, err
	}
	if err := root.Decode(&doc); err != nil {
		return doc.Config, err
	}
	err := doc.Validate()
	if invalid, ok := errors.AsType[*analyzers.ConfigError](err); ok {
		node := root
		for _, step := range invalid.Path {
			node = cmp.Or(child(node, step), node)
		}
		return doc.Config, errorAt(node, err)
	}
	return doc.Config, err
}
