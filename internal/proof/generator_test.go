package proof

import (
	"reflect"
	"slices"
	"strings"
	"testing"
)

func TestProgramsDependOnlyOnSeedAndNumber(t *testing.T) {
	few := mustGenerate(t, 7, 30)
	if !reflect.DeepEqual(few, mustGenerate(t, 7, 60)[:30]) {
		t.Error("the same seed gave other programs")
	}
	if reflect.DeepEqual(few, mustGenerate(t, 8, 30)) {
		t.Error("another seed gave the same programs")
	}
}

// TestExecutionFindsKnownOutcomes checks the judge itself, on programs whose
// outcome follows from the documentation of net/url.
func TestExecutionFindsKnownOutcomes(t *testing.T) {
	m := mustWrite(t, t.TempDir(), mustGenerate(t, *seed, *programCount))
	corruptions, err := m.execute(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	corrupting := 0
	for _, p := range m.programs {
		v := verdict{program: p, corruption: corruptions[p.name], fixedFiles: p.files}
		if v.corrupts() {
			corrupting++
		}
		if corrupts, known := knownOutcome(p); known && corrupts != v.corrupts() {
			t.Errorf("want corruption = %t:\n%s", corrupts, v)
		}
	}
	t.Logf("%d of %d programs corrupt their value", corrupting, len(m.programs))
	if share := 100 * corrupting / len(m.programs); share < 30 || share > 70 {
		t.Errorf("%d%% of the programs corrupt their value, want a balance", share)
	}
}

func knownOutcome(p *program) (corrupts, known bool) {
	has := func(kind, name string) bool { return slices.Contains(p.recipe, kind+"="+name) }
	for _, src := range sources {
		if has("source", src.name) && slices.Equal(src.decoders, afterDecoded) {
			return !has("decoder", noEncoder.name), true
		}
	}
	if has("placed in", "imported helper") {
		return false, false // it adds an encoder of its own
	}
	isFree := slices.ContainsFunc(freeValues, func(v value) bool { return has("value", v.name) })
	for _, pos := range slices.Concat(textPositions, slotPositions) {
		switch {
		case !has("position", pos.name):
		case has("encoder", pos.usual.name) && !has("coded in", "one branch"):
			return false, true
		case isFree && (has("encoder", noEncoder.name) || has("encoder", "QueryEscape twice")):
			return true, true
		}
	}
	return false, false
}

func TestProgramThatNoLongerCompilesIsSingledOut(t *testing.T) {
	m := mustWrite(t, t.TempDir(), mustGenerate(t, 1, 10))
	broken := m.programs[3]
	for name, text := range broken.files {
		if err := m.write(map[string]string{name: text + "\nvar _ = undeclared\n"}); err != nil {
			t.Fatal(err)
		}
	}
	corruptions, err := m.executeFixed(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	for name, corruption := range corruptions {
		if strings.HasPrefix(corruption, "does not compile") != (name == broken.name) {
			t.Errorf("%s: %q, but only %s was broken", name, corruption, broken.name)
		}
	}
}

func TestLikelyCausesPreferTheTellingIngredient(t *testing.T) {
	with := func(recipe ...string) verdict { return verdict{program: &program{recipe: recipe}} }
	failures := []verdict{with("common", "rare"), with("common", "rare"), with("common", "odd")}
	population := append(slices.Repeat([]verdict{with("common")}, 20), failures...)
	want := []cause{{"rare", failures[:2], 2}, {"odd", failures[2:], 1}}
	if got := likelyCauses(failures, population); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
