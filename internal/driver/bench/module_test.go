//go:build unix

package bench

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/urllint/urllint/internal/project"
)

// A module is a scratch copy of the code to be timed.
type module struct {
	t         *testing.T
	dir, path string
	packages  map[string]bool
	// sources holds the content of each Go file that is built, tests included.
	sources map[string][]byte
	// editable holds the paths of the non-test sources, in order.
	editable []string
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// copyModule copies the whole repository, for the sake of -since and of local
// replacements, and downloads the module's dependencies.
func copyModule(t *testing.T, dir, to string) *module {
	top := project.Top(dir)
	must(t, os.RemoveAll(to))
	must(t, os.CopyFS(to, os.DirFS(top)))
	m := &module{t: t, dir: filepath.Join(to, project.Rel(top, dir)), packages: map[string]bool{}, sources: map[string][]byte{}}
	m.goList(nil, "-deps", "-test")
	const format = `{{.Module.Path}}{{"\t"}}{{.ImportPath}}{{"\t"}}{{.Dir}}` +
		`{{range .GoFiles}}{{"\t"}}{{.}}{{end}}{{range .CgoFiles}}{{"\t"}}{{.}}{{end}}` +
		`{{range .TestGoFiles}}{{"\t"}}{{.}}{{end}}{{range .XTestGoFiles}}{{"\t"}}{{.}}{{end}}`
	for line := range strings.Lines(m.goList(nil, "-f", format)) {
		fields := strings.Split(strings.TrimSuffix(line, "\n"), "\t")
		m.path, m.packages[fields[1]] = fields[0], true
		for _, name := range fields[3:] {
			path := filepath.Join(fields[2], name)
			content, err := os.ReadFile(path)
			must(t, err)
			m.sources[path] = content
			if !strings.HasSuffix(name, "_test.go") {
				m.editable = append(m.editable, path)
			}
		}
	}
	if len(m.editable) == 0 {
		t.Fatalf("no Go files in %s", dir)
	}
	return m
}

func (m *module) goList(env []string, flags ...string) string {
	cmd := exec.Command("go", append(append([]string{"list"}, flags...), "./...")...)
	cmd.Dir, cmd.Stderr = m.dir, os.Stderr
	cmd.Env = append(cmd.Environ(), env...)
	out, err := cmd.Output()
	must(m.t, err)
	return string(out)
}

func (m *module) lines() (total int) {
	for _, content := range m.sources {
		total += bytes.Count(content, []byte("\n"))
	}
	return total
}

// write removes the file first, in case it is a link that leads out of the copy.
func (m *module) write(path string, content []byte) {
	must(m.t, os.RemoveAll(path))
	must(m.t, os.MkdirAll(filepath.Dir(path), 0o777))
	must(m.t, os.WriteFile(path, content, 0o666))
}

// edit makes the nth of count edits, which are spread evenly over the files.
// It adds a function that no cache has seen.
func (m *module) edit(n, count int) {
	path := m.editable[(2*n+1)*len(m.editable)/(2*count)]
	m.sources[path] = fmt.Appendf(m.sources[path], "\nfunc edited%d() int64 { return %d }\n", n, time.Now().UnixNano())
	m.write(path, m.sources[path])
}

// restore undoes what -fix wrote.
func (m *module) restore() {
	for path, want := range m.sources {
		if got, err := os.ReadFile(path); err != nil || !bytes.Equal(got, want) {
			m.write(path, want)
		}
	}
}

// copyPrefix starts the name of each copy's directory.
const copyPrefix = "benchcopy"

var quoted = regexp.MustCompile(`"[^"\s]+"`)

// multiply adds copies of the packages to the module, each importing its own.
// They share its requirements, replacements and vendor directory.
func (m *module) multiply(copies int) {
	for path, content := range m.sources {
		// Cut once after the module's path in each import, as matching is slow.
		var pieces [][]byte
		cut := 0
		for _, at := range quoted.FindAllIndex(content, -1) {
			if m.packages[string(content[at[0]+1:at[1]-1])] {
				end := at[0] + 1 + len(m.path)
				pieces, cut = append(pieces, content[cut:end]), end
			}
		}
		pieces = append(pieces, content[cut:])
		for n := range copies {
			prefix := fmt.Sprint(copyPrefix, n)
			m.write(filepath.Join(m.dir, prefix, project.Rel(m.dir, path)), bytes.Join(pieces, []byte("/"+prefix)))
		}
	}
}

// linkMissing makes a hard link under to for each file under from that it lacks.
func linkMissing(from, to string) error {
	return filepath.WalkDir(from, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		target := filepath.Join(to, project.Rel(from, path))
		if entry.IsDir() {
			return os.MkdirAll(target, 0o777)
		}
		if err := os.Link(path, target); !errors.Is(err, fs.ErrExist) {
			return err
		}
		return nil
	})
}

func TestCopiesImportTheirOwnPackages(t *testing.T) {
	m := &module{t: t, dir: t.TempDir(), path: "m", packages: map[string]bool{"m": true, "m/a": true}}
	m.sources = map[string][]byte{filepath.Join(m.dir, "b", "b.go"): []byte(`import ("m"; "m/a"; "m/nested"; "math")`)}
	m.multiply(2)
	got, err := os.ReadFile(filepath.Join(m.dir, "benchcopy1", "b", "b.go"))
	if want := `import ("m/benchcopy1"; "m/benchcopy1/a"; "m/nested"; "math")`; string(got) != want {
		t.Errorf("got %s, %v, want %s", got, err, want)
	}
}
