package proof

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// A cause is an ingredient that failing programs have in common.
type cause struct {
	ingredient string
	failures   []verdict
	// among counts the programs that have it and could have failed.
	among int
}

// likelyCauses groups failures greedily by the ingredient that best predicts
// them in the population.
func likelyCauses(failures, population []verdict) []cause {
	among := countIngredients(population)
	var causes []cause
	for len(failures) > 0 {
		failed := countIngredients(failures)
		// The rate counts twice, or the commonest ingredient would always win.
		weight := func(ingredient string) float64 {
			rate := float64(failed[ingredient]) / float64(among[ingredient]+1)
			return rate * rate * float64(failed[ingredient])
		}
		best := slices.MaxFunc(slices.Sorted(maps.Keys(failed)), func(a, b string) int { return cmp.Compare(weight(a), weight(b)) })
		has := func(v verdict) bool { return slices.Contains(v.recipe, best) }
		causes = append(causes, cause{best, filter(failures, has), among[best]})
		failures = slices.DeleteFunc(slices.Clone(failures), has)
	}
	return causes
}

func countIngredients(verdicts []verdict) map[string]int {
	counts := map[string]int{}
	for _, v := range verdicts {
		for _, ingredient := range v.recipe {
			counts[ingredient]++
		}
	}
	return counts
}

func filter(verdicts []verdict, keep func(verdict) bool) []verdict {
	return slices.DeleteFunc(slices.Clone(verdicts), func(v verdict) bool { return !keep(v) })
}

// explain describes each failure, under its likely cause.
func explain(failures, population []verdict) string {
	var out strings.Builder
	for _, c := range likelyCauses(failures, population) {
		fmt.Fprintf(&out, "\n== %s: %d of %d\n", c.ingredient, len(c.failures), c.among)
		for _, v := range c.failures {
			out.WriteString(v.String())
		}
	}
	return out.String()
}

func (v verdict) String() string {
	lines := []string{"-- " + v.name + ": " + strings.Join(v.recipe, " | ")}
	add := func(label string, texts ...string) {
		for _, text := range texts {
			lines = append(lines, "   "+label+": "+text)
		}
	}
	const delivers = "delivers every input"
	add("source", compact(v.files)...)
	add("run", cmp.Or(v.corruption, delivers))
	add("finding", v.findings...)
	if v.rewritten() {
		before := compact(v.files)
		add("fixed source", slices.DeleteFunc(compact(v.fixedFiles), func(decl string) bool { return slices.Contains(before, decl) })...)
		add("fixed run", cmp.Or(v.fixedCorruption, delivers))
		add("fixed finding", v.fixedFindings...)
	}
	return strings.Join(lines, "\n") + "\n"
}

var (
	boilerplate = regexp.MustCompile(`(?m)^package \w+$|^import \([^)]*\)|^import .*|\s*if err != nil \{\s*return .*err\s*\}`)
	lineBreak   = regexp.MustCompile(`\n\s*`)
	braceBreaks = strings.NewReplacer("{; ", "{ ", "; }", " }", ":; ", ": ")
)

// compact puts each declaration on one line, without imports and error checks.
func compact(files map[string]string) []string {
	var decls []string
	for _, name := range slices.Sorted(maps.Keys(files)) {
		for decl := range strings.SplitSeq(boilerplate.ReplaceAllString(files[name], ""), "\n\n") {
			if decl = strings.TrimSpace(decl); decl != "" {
				decls = append(decls, braceBreaks.Replace(lineBreak.ReplaceAllString(decl, "; ")))
			}
		}
	}
	return decls
}
