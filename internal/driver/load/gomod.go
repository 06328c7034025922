package load

import (
	"fmt"
	"os"
	"path/filepath"

	"golang.org/x/mod/modfile"

	"github.com/urllint/urllint/internal/project"
)

// parseGoMod returns nil for a missing or damaged file, which go list will describe.
func parseGoMod(path string) *modfile.File {
	content, err := os.ReadFile(path)
	if err != nil {
		return nil
	}
	parsed, _ := modfile.Parse(path, content, nil)
	return parsed
}

// localReplacements returns the go.mod files that a go.mod's replace directives name.
func localReplacements(goMod string) []string {
	parsed := parseGoMod(goMod)
	if parsed == nil {
		return nil
	}
	var files []string
	for _, replace := range parsed.Replace {
		if replace.New.Version == "" {
			files = append(files, filepath.Join(project.Abs(filepath.Dir(goMod), replace.New.Path), "go.mod"))
		}
	}
	return files
}

// withoutRequirements returns a go.mod with only its path and Go version, or nil.
func withoutRequirements(goMod string) []byte {
	parsed := parseGoMod(goMod)
	if parsed == nil || parsed.Module == nil {
		return nil
	}
	content := fmt.Appendf(nil, "module %q\n", parsed.Module.Mod.Path)
	if parsed.Go != nil {
		content = fmt.Appendf(content, "go %s\n", parsed.Go.Version)
	}
	return content
}
