package proof

import (
	"flag"
	"os/exec"
	"path/filepath"
	"testing"

	// The test runs the built command. The import makes a change to it expire cached results.
	_ "github.com/urllint/urllint/internal/cli"
)

var (
	programCount = flag.Int("programs", 400, "number of programs to generate")
	seed         = flag.Uint64("seed", 1, "seed of the generator")
	keep         = flag.String("keep", "", "keep the generated and the fixed module in this new `directory`")
	explainAll   = flag.Bool("explain", false, "describe failing programs even where they are few enough to pass")
)

// A measure bounds the share of some programs that may fail in one way.
type measure struct {
	name        string
	among, fail func(verdict) bool
	maxPercent  int
}

var measures = []measure{
	{"missed", verdict.corrupts, func(v verdict) bool { return !v.reported() }, 2},
	{"false alarms", func(v verdict) bool { return !v.corrupts() }, verdict.reported, 0},
	{"not repaired", verdict.corrupts, func(v verdict) bool { return !v.repaired() }, 20},
	{"wrong fixes", verdict.rewritten, func(v verdict) bool { return v.fixedCorruption != "" }, 0},
	{"reported after repair", verdict.repaired, func(v verdict) bool { return len(v.fixedFindings) > 0 }, 0},
	{"changed by a second fix", func(verdict) bool { return true }, func(v verdict) bool { return v.refixed }, 0},
}

func TestLinterAgreesWithExecution(t *testing.T) {
	linter := filepath.Join(t.TempDir(), "urllint.exe")
	if output, err := exec.CommandContext(t.Context(), "go", "build", "-o", linter, "../../cmd/urllint").CombinedOutput(); err != nil {
		t.Fatalf("building urllint: %v\n%s", err, output)
	}
	programs := mustGenerate(t, *seed, *programCount)
	dir := t.TempDir()
	if *keep != "" {
		mustWrite(t, filepath.Join(*keep, "generated"), programs)
		dir = filepath.Join(*keep, "fixed")
	}
	verdicts, err := mustWrite(t, dir, programs).try(t.Context(), linter)
	if err != nil {
		t.Fatal(err)
	}
	for _, m := range measures {
		t.Run(m.name, func(t *testing.T) {
			population := filter(verdicts, m.among)
			failures := filter(population, m.fail)
			t.Logf("%s: %d of %d (limit %d%%, seed %d)", m.name, len(failures), len(population), m.maxPercent, *seed)
			if len(failures)*100 > len(population)*m.maxPercent {
				t.Error(explain(failures, population))
			} else if *explainAll {
				t.Log(explain(failures, population))
			}
		})
	}
}

func mustGenerate(t *testing.T, seed uint64, count int) []*program {
	t.Helper()
	if count < 1 {
		t.Fatalf("cannot prove anything with %d programs", count)
	}
	programs, err := generate(seed, count)
	if err != nil {
		t.Fatal(err)
	}
	return programs
}

func mustWrite(t *testing.T, dir string, programs []*program) *module {
	t.Helper()
	m, err := writeModule(dir, programs)
	if err != nil {
		t.Fatal(err)
	}
	return m
}
