package proof

import (
	"bytes"
	"context"
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

//go:embed harness/*.go
var harnessSource embed.FS

// A module is a directory that holds programs, and the command that runs them.
type module struct {
	dir      string
	programs []*program
}

const runnerMain = `var cases = map[string]harness.Case{}

func main() {
	if err := harness.Run(os.Stdout, cases); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}`

func writeModule(dir string, programs []*program) (*module, error) {
	if err := os.CopyFS(dir, harnessSource); err != nil {
		return nil, err
	}
	files := map[string]string{"go.mod": "module " + modulePath + "\n\ngo 1.26\n"}
	for group := range slices.Chunk(programs, groupSize) {
		var runner file
		if group[0] == programs[0] {
			runner.add(runnerMain)
		}
		for _, p := range group {
			maps.Copy(files, p.files)
			runner.add(fmt.Sprintf("func init() { cases[%q] = %s }", p.name, p.caseCode))
		}
		packages := path.Join(modulePath, group[0].group)
		text, err := runner.source("main", modulePath+"/harness", packages+"/app", packages+"/lib")
		if err != nil {
			return nil, err
		}
		files["runner/"+path.Base(packages)+".go"] = text
	}
	m := &module{dir, programs}
	return m, m.write(files)
}

func (m *module) write(files map[string]string) error {
	for name, text := range files {
		name = filepath.Join(m.dir, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o750); err != nil {
			return err
		}
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			return err
		}
	}
	return nil
}

// read returns the files of each program as they are now.
func (m *module) read() (map[string]map[string]string, error) {
	current := map[string]map[string]string{}
	for _, p := range m.programs {
		current[p.name] = map[string]string{}
		for name := range p.files {
			data, err := fs.ReadFile(os.DirFS(m.dir), name)
			if err != nil {
				return nil, err
			}
			current[p.name][name] = string(data)
		}
	}
	return current, nil
}

// run runs a command in the module and returns its standard output. Its error
// includes the standard error.
func (m *module) run(ctx context.Context, name string, args ...string) (string, error) {
	var stdout, stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = m.dir, &stdout, &stderr
	cmd.Env = append(cmd.Environ(), "GOWORK=off", "URLLINT_CACHE="+filepath.Join(m.dir, ".cache"))
	if err := cmd.Run(); err != nil {
		return stdout.String(), fmt.Errorf("%s: %w\n%s", cmd, err, &stderr)
	}
	return stdout.String(), nil
}

// execute returns each program's corruption, or "" if it delivers every input.
func (m *module) execute(ctx context.Context) (map[string]string, error) {
	// -e lists every compile error, and optimising would cost more than it saves.
	output, err := m.run(ctx, "go", "run", "-gcflags="+modulePath+"/...=-e -N -l", "./runner")
	if err != nil {
		return nil, err
	}
	var corruptions map[string]string
	if err := json.Unmarshal([]byte(output), &corruptions); err != nil {
		return nil, err
	}
	if len(corruptions) != len(m.programs) {
		return nil, fmt.Errorf("ran %d of %d programs", len(corruptions), len(m.programs))
	}
	return corruptions, nil
}

// executeFixed is like execute, but takes a program that does not compile for
// corrupting, and restores it so that the others can run.
func (m *module) executeFixed(ctx context.Context) (map[string]string, error) {
	broken := map[string]string{}
	for {
		corruptions, err := m.execute(ctx)
		if err == nil {
			maps.Copy(corruptions, broken)
			return corruptions, nil
		}
		messages, known := messagesByProgram(err.Error()), len(broken)
		for _, p := range m.programs {
			if len(messages[p.name]) > 0 {
				broken[p.name] = "does not compile: " + strings.Join(messages[p.name], "; ")
				if err := m.write(p.files); err != nil {
					return nil, err
				}
			}
		}
		if len(broken) == known {
			return nil, err
		}
	}
}

var messagePattern = regexp.MustCompile(`(?m)(?:app|lib)[/\\](p\d+)\.go:\d+:\d+: .*$`)

// messagesByProgram sorts the lines of a compiler or linter by the program
// whose file they name.
func messagesByProgram(output string) map[string][]string {
	messages := map[string][]string{}
	for _, match := range messagePattern.FindAllStringSubmatch(output, -1) {
		messages[match[1]] = append(messages[match[1]], match[0])
	}
	return messages
}
