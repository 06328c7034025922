//go:build unix

package bench

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"
)

const (
	urllint     = "urllint"
	vetHostport = "go vet -hostport"
	staticcheck = "staticcheck, two checks"
	typeless    = "golangci-lint, nosprintfhostport"
	vetStock    = "go vet"
	vetTool     = "go vet -vettool=urllint"
	hostPrintf  = "golangci-lint, govet's printf"
	hostPlugin  = "golangci-lint, urllint plugin"
)

// peers holds the tools that the warm targets are set against.
var peers = []string{vetHostport, staticcheck, typeless}

// A tool is one way to lint the module.
type tool struct {
	name    string
	command []string
	// config is the text of a golangci-lint configuration, or empty.
	config string
	// slow means that a run with empty caches compiles or analyses every dependency.
	slow bool
	// precompiled means that it gets a Go build cache with the module
	// compiled, and that only its own cache is emptied.
	precompiled bool
}

func tools() []tool {
	golangci := func(name, linters string, needsTypes bool) tool {
		return tool{
			name: name, command: []string{"golangci-lint", "run", "--allow-parallel-runners"}, slow: needsTypes, precompiled: needsTypes,
			config: "version: \"2\"\nlinters: {default: none, " + linters + "}\n",
		}
	}
	return []tool{
		{name: urllint, command: []string{*binary, "-strict", "-tests"}},
		{name: vetHostport, command: []string{"go", "vet", "-hostport"}, slow: true},
		{name: staticcheck, command: []string{"staticcheck", "-checks", "SA1007,SA4027"}, slow: true, precompiled: true},
		golangci(typeless, "enable: [nosprintfhostport]", false),
		{name: vetStock, command: []string{"go", "vet"}, slow: true},
		{name: vetTool, command: []string{"go", "vet", "-vettool=" + *binary, "-strict", "-tests"}, slow: true},
		golangci(hostPrintf, "enable: [govet], settings: {govet: {disable-all: true, enable: [printf]}}", true),
		golangci(hostPlugin, "enable: [urllint], settings: {custom: {urllint: {type: module, settings: {strict: true, tests: true}}}}", true),
	}
}

// A sample is one run of a tool.
type sample struct {
	wall time.Duration
	// memory is the peak resident size of its largest process, in bytes.
	memory int64
	output string
}

// run lints ./... in dir, keeping its own caches under caches. compiled is the Go build cache for a precompiled tool.
func (t tool) run(dir, caches, compiled string, extra ...string) (sample, error) {
	cmd := exec.Command(t.command[0], t.command[1:]...)
	cmd.Dir = dir
	cmd.Env = cmd.Environ()
	for _, name := range []string{"URLLINT_CACHE", "STATICCHECK_CACHE", "GOLANGCI_LINT_CACHE", "GOCACHE"} {
		cmd.Env = append(cmd.Env, name+"="+filepath.Join(caches, name))
	}
	if t.precompiled {
		cmd.Env = append(cmd.Env, "GOCACHE="+compiled)
	}
	if t.config != "" {
		config := caches + ".yml"
		if err := os.WriteFile(config, []byte(t.config), 0o666); err != nil {
			return sample{}, err
		}
		cmd.Args = append(cmd.Args, "--config", config)
	}
	cmd.Args = append(append(cmd.Args, extra...), "./...")

	start := time.Now()
	output, err := cmd.CombinedOutput()
	s := sample{wall: time.Since(start), output: string(output)}
	// Status 1 means findings, but some tools also use it for code that does not build.
	status := cmd.ProcessState.ExitCode()
	if status == 2 && onlyCopiesMistyped(s.output) {
		fmt.Println("Some copies have type errors, as when a dependency imports the original. They were analysed all the same.")
	} else if err != nil && status != 1 || buildFailure.MatchString(s.output) {
		return s, fmt.Errorf("%s failed (%w):\n%s", t.name, err, output[max(0, len(output)-2000):])
	}
	s.memory = int64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) //nolint:unconvert // it is narrower on some systems
	if runtime.GOOS != "darwin" {
		s.memory *= 1024
	}
	return s, nil
}

var buildFailure = regexp.MustCompile(`(?m)^vet: |: could not import |: exit status \d+$|^go: .*(error|cannot)|\((compile|typecheck)\)$`)

var typeErrorInCopy = regexp.MustCompile(`^urllint: ` + copyPrefix + `\d/.*\.go:\d+:\d+: `)

// onlyCopiesMistyped reports whether urllint's only complaints are errors at places in the benchmark's copies.
func onlyCopiesMistyped(output string) (some bool) {
	for line := range strings.Lines(output) {
		if strings.HasPrefix(line, "urllint: ") && !strings.HasPrefix(line, "urllint: skipped ") {
			if some = typeErrorInCopy.MatchString(line) && !strings.Contains(line, "internal error"); !some {
				break
			}
		}
	}
	return some
}

func TestOnlyTypeErrorsInCopiesAreExcused(t *testing.T) {
	const mistyped = "urllint: benchcopy1/a.go:3:4: cannot use x\n"
	for output, want := range map[string]bool{
		"a.go:1:2: a finding\nurllint: skipped b\n" + mistyped:         true,
		"panic: out of luck\n":                                         false,
		"urllint: a.go:3:4: cannot use x\n" + mistyped:                 false,
		mistyped + "urllint: benchcopy1: package m was not analysed\n": false,
	} {
		if got := onlyCopiesMistyped(output); got != want {
			t.Errorf("got %t for %q", got, output)
		}
	}
}
