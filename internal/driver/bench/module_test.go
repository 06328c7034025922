//go:build unix

package bench

import (
	"bytes"
	"fmt"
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
	m.goList("-deps", "-test")
	const format = `{{.Module.Path}}{{"\t"}}{{.ImportPath}}{{"\t"}}{{.Dir}}` +
		`{{range .GoFiles}}{{"\t"}}{{.}}{{end}}{{range .CgoFiles}}{{"\t"}}{{.}}{{end}}` +
		`{{range .TestGoFiles}}{{"\t"}}{{.}}{{end}}{{range .XTestGoFiles}}{{"\t"}}{{.}}{{end}}`
	for line := range strings.Lines(m.goList("-f", format)) {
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

func (m *module) goList(flags ...string) string {
	cmd := exec.Command("go", append(append([]string{"list"}, flags...), "./...")...)
	cmd.Dir, cmd.Stderr = m.dir, os.Stderr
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

var quoted = regexp.MustCompile(`"[^"\s]+"`)

// multiply writes a module that holds the packages several times over, each
// copy importing its own. It cannot if they need files from outside go.mod and go.sum.
func (m *module) multiply(copies int, to string) {
	must(m.t, os.RemoveAll(to))
	for _, name := range []string{"go.mod", "go.sum"} {
		if content, err := os.ReadFile(filepath.Join(m.dir, name)); err == nil {
			m.write(filepath.Join(to, name), content)
		}
	}
	for n := range copies {
		prefix := fmt.Sprint("copy", n)
		for path, content := range m.sources {
			m.write(filepath.Join(to, prefix, project.Rel(m.dir, path)), quoted.ReplaceAllFunc(content, func(literal []byte) []byte {
				if !m.packages[string(literal[1:len(literal)-1])] {
					return literal
				}
				return bytes.Replace(literal, []byte(m.path), []byte(m.path+"/"+prefix), 1)
			}))
		}
	}
}
