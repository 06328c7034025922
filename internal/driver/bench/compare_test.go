//go:build unix

package bench

import (
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/urllint/urllint/internal/project"
)

var (
	dir      = flag.String("dir", "", "absolute path of the module to time")
	binary   = flag.String("urllint", "", "absolute path of the urllint program")
	runs     = flag.Int("runs", 5, "runs of each case")
	slowRuns = flag.Int("slow-runs", 1, "runs with empty caches of the tools that then take minutes")
	patience = flag.Duration("patience", 20*time.Second, "time after which a row of urllint's own table gets no more runs")
	omit     = flag.String("omit", "^$", "regular expression for the tools, and the rows of urllint's own table, to leave out")
	verbose  = flag.Bool("each", false, "print the time of each run")
	work     = flag.String("work", "", "directory to work in; reusing one saves compiling the module again (default: a temporary one)")
)

// A comparison is one run of the benchmark.
type comparison struct {
	*module
	work    string
	omit    *regexp.Regexp
	tools   []tool
	failed  map[string]bool
	results results
	// upToDate means that the module has been compiled since its last edit.
	upToDate bool
}

func TestCompare(t *testing.T) {
	if *dir == "" {
		t.Skip("run make bench DIR=path/to/module")
	}
	c := &comparison{work: t.TempDir(), failed: map[string]bool{}, results: results{}}
	if *work != "" {
		c.work = filepath.Join(*work, "urllint-bench")
	}
	var err error
	c.omit, err = regexp.Compile(*omit)
	must(t, err)
	for _, tool := range tools() {
		if _, err := exec.LookPath(tool.command[0]); err != nil {
			fmt.Printf("Not timing %s: %v\n", tool.name, err)
		} else if tool.name == urllint || !c.omit.MatchString(tool.name) {
			c.tools = append(c.tools, tool)
		}
	}
	if len(c.tools) == 0 || c.tools[0].name != urllint {
		t.Fatal("-urllint must name the program")
	}
	c.module = copyModule(t, *dir, filepath.Join(c.work, "source"))
	time.Sleep(2 * time.Second) // the go command does not index newer files
	fmt.Printf("\n%s: %d lines in %d packages; %s, %d processors\n", c.path, c.lines(), len(c.packages), runtime.Version(), runtime.NumCPU())

	c.timeTools()
	c.results.printTools(c.tools)
	c.compareFindings()
	features := c.timeFeatures()
	c.results.printFeatures(features)
	c.results.printTargets()
}

// precompile keeps the first of the tools that share a build cache from paying
// for the rest. It starts from what go vet has just compiled.
func (c *comparison) precompile() {
	if c.upToDate {
		return
	}
	if _, ran := c.results[cell{vetHostport, cold}]; ran {
		must(c.t, linkMissing(filepath.Join(c.caches(tool{name: vetHostport}), "GOCACHE"), c.compiled()))
	}
	c.goList([]string{"GOCACHE=" + c.compiled()}, "-deps", "-test", "-export", "-compiled")
	syscall.Sync()
	c.upToDate = true
}

func (c *comparison) compiled() string { return filepath.Join(c.work, "compiled") }

func (c *comparison) caches(t tool) string {
	return filepath.Join(c.work, "cache-"+regexp.MustCompile(`\W+`).ReplaceAllString(t.name, "-"))
}

func (c *comparison) record(t tool, situation string, extra ...string) {
	if c.failed[t.name] {
		return
	}
	if t.precompiled {
		c.precompile()
	}
	s, err := t.run(c.dir, c.caches(t), c.compiled(), extra...)
	if err != nil {
		c.t.Error(err)
		c.failed[t.name] = t.name != urllint // whose other cases may yet work
		return
	}
	if *verbose {
		fmt.Printf("%s, %s: %v\n", t.name, situation, s.wall.Round(time.Millisecond))
	}
	c.results[cell{t.name, situation}] = append(c.results[cell{t.name, situation}], s)
}

func (c *comparison) recordCold(t tool, situation string, extra ...string) {
	must(c.t, os.RemoveAll(c.caches(t)))
	syscall.Sync() // so that no run pays for another's writes
	c.record(t, situation, extra...)
}

// timeTools takes turns among the tools, so that drift in the machine's speed hits all alike.
func (c *comparison) timeTools() {
	for n := range *runs {
		for _, t := range c.tools {
			if !t.slow || n < *slowRuns {
				c.recordCold(t, cold)
			}
		}
	}
	syscall.Sync()
	for range *runs {
		for _, t := range c.tools {
			c.record(t, unchanged)
		}
	}
	for n := range *runs {
		c.edit(n, *runs)
		c.upToDate = false
		for _, t := range c.tools {
			c.record(t, edited)
		}
	}
}

// timeFeatures times urllint alone, and returns the names of the cases.
func (c *comparison) timeFeatures() (names []string) {
	self := c.tools[0]
	repeat := func(name string, run func(name string)) {
		if !c.omit.MatchString(name) {
			names = append(names, name)
			start := time.Now()
			for n := 0; n < *runs && (n == 0 || time.Since(start) < *patience); n++ {
				run(name)
			}
		}
	}
	for _, format := range []string{"text", "json", "sarif", "github", "gitlab", "rdjsonl"} {
		repeat("-format "+format, func(name string) { c.record(self, name, "-format", format) })
	}
	for _, flag := range []string{"-write-baseline", "-baseline"} {
		repeat(flag, func(name string) { c.record(self, name, flag, filepath.Join(c.work, "baseline")) })
	}
	if project.RepositoryRoot(c.dir) != "" {
		repeat("-since HEAD", func(name string) { c.record(self, name, "-since", "HEAD") })
	}
	afterPlainRun := sync.OnceValue(func() fs.FS {
		c.recordCold(self, "")
		kept := filepath.Join(c.t.TempDir(), "caches")
		must(c.t, os.CopyFS(kept, os.DirFS(c.caches(self))))
		return os.DirFS(kept)
	})
	repeat("-fix, after a plain run", func(name string) {
		caches := afterPlainRun()
		must(c.t, os.RemoveAll(c.caches(self)))
		must(c.t, os.CopyFS(c.caches(self), caches))
		syscall.Sync()
		c.record(self, name, "-fix")
		c.restore()
	})
	repeat("-fix -unsafe-fixes, empty caches", func(name string) {
		c.recordCold(self, name, "-fix", "-unsafe-fixes")
		c.restore()
	})
	repeat(oneCopy, func(name string) { c.recordCold(self, name) })
	if !c.omit.MatchString(tenCopies) {
		c.multiply(9)
	}
	repeat(tenCopies, func(name string) { c.recordCold(self, name) })
	return names
}

var finding = regexp.MustCompile(`(?m)^(?:\./)?(.+\.go)(:\d+:\d+: .*)$`)

// compareFindings checks that the fast driver and go vet found the same.
func (c *comparison) compareFindings() {
	var found [2][]string
	for i, name := range []string{urllint, vetTool} {
		samples := c.results[cell{name, cold}]
		if len(samples) == 0 {
			return
		}
		for _, match := range finding.FindAllStringSubmatch(samples[0].output, -1) {
			found[i] = append(found[i], project.Rel(c.dir, project.Abs(c.dir, match[1]))+match[2])
		}
		slices.Sort(found[i])
	}
	if slices.Equal(found[0], found[1]) {
		fmt.Printf("\nurllint and go vet -vettool report the same %d findings.\n", len(found[0]))
		return
	}
	c.t.Errorf("urllint reports %d findings and go vet -vettool %d", len(found[0]), len(found[1]))
	for i, name := range []string{urllint, vetTool} {
		for _, line := range found[i] {
			if !slices.Contains(found[1-i], line) {
				c.t.Logf("only %s: %s", name, line)
			}
		}
	}
}
