//go:build unix

package bench

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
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
	c.precompile()
	time.Sleep(2 * time.Second) // the go command does not index newer files
	fmt.Printf("\n%s: %d lines in %d packages; %s, %d processors\n", c.path, c.lines(), len(c.packages), runtime.Version(), runtime.NumCPU())

	c.timeTools()
	c.results.printTools(c.tools)
	c.compareFindings()
	features := c.timeFeatures()
	c.results.printFeatures(features)
	c.results.printTargets()
}

// precompile keeps the first of the tools that share a build cache from paying for the rest.
func (c *comparison) precompile() {
	if slices.ContainsFunc(c.tools, func(t tool) bool { return t.precompiled }) {
		c.goList("-deps", "-test", "-export", "-compiled")
	}
}

func (c *comparison) caches(t tool) string {
	return filepath.Join(c.work, "cache-"+regexp.MustCompile(`\W+`).ReplaceAllString(t.name, "-"))
}

func (c *comparison) record(t tool, situation, dir string, extra ...string) {
	if c.failed[t.name] {
		return
	}
	s, err := t.run(dir, c.caches(t), extra...)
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

func (c *comparison) recordCold(t tool, situation, dir string, extra ...string) {
	must(c.t, os.RemoveAll(c.caches(t)))
	syscall.Sync() // so that no run pays for another's writes
	c.record(t, situation, dir, extra...)
}

// timeTools takes turns among the tools, so that drift in the machine's speed hits all alike.
func (c *comparison) timeTools() {
	for n := range *runs {
		for _, t := range c.tools {
			if !t.slow || n < *slowRuns {
				c.recordCold(t, cold, c.dir)
			}
		}
	}
	syscall.Sync()
	for range *runs {
		for _, t := range c.tools {
			c.record(t, unchanged, c.dir)
		}
	}
	for n := range *runs {
		c.edit(n, *runs)
		c.precompile()
		for _, t := range c.tools {
			c.record(t, edited, c.dir)
		}
	}
}

// timeFeatures times urllint alone, and returns the names of the cases.
func (c *comparison) timeFeatures() (names []string) {
	self := c.tools[0]
	repeat := func(name string, run func(name string)) {
		if !c.omit.MatchString(name) {
			names = append(names, name)
			for range *runs {
				run(name)
			}
		}
	}
	for _, format := range []string{"text", "json", "sarif", "github", "gitlab", "rdjsonl"} {
		repeat("-format "+format, func(name string) { c.record(self, name, c.dir, "-format", format) })
	}
	for _, flag := range []string{"-write-baseline", "-baseline"} {
		repeat(flag, func(name string) { c.record(self, name, c.dir, flag, filepath.Join(c.work, "baseline")) })
	}
	if project.RepositoryRoot(c.dir) != "" {
		repeat("-since HEAD", func(name string) { c.record(self, name, c.dir, "-since", "HEAD") })
	}
	repeat("-fix, after a plain run", func(name string) {
		c.recordCold(self, "", c.dir)
		c.record(self, name, c.dir, "-fix")
		c.restore()
	})
	repeat("-fix -unsafe-fixes, empty caches", func(name string) {
		c.recordCold(self, name, c.dir, "-fix", "-unsafe-fixes")
		c.restore()
	})
	multiplied := filepath.Join(c.work, "multiplied")
	for i, name := range []string{oneCopy, tenCopies} {
		if !c.omit.MatchString(name) {
			c.multiply(1+9*i, multiplied)
		}
		repeat(name, func(name string) { c.recordCold(self, name, multiplied) })
	}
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
