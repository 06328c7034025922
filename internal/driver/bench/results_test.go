//go:build unix

package bench

import (
	"fmt"
	"math"
	"slices"
	"testing"
	"time"
)

const (
	cold      = "Empty caches"
	edited    = "One file edited"
	unchanged = "No change"
	oneCopy   = "One copy of the code, empty caches"
	tenCopies = "Ten copies of the code, empty caches"
)

type cell struct {
	tool, situation string
}

type results map[cell][]sample

// median returns NaN for a case that was not run, as do the figures built on it.
func (r results) median(c cell, measure func(sample) float64) float64 {
	var values []float64
	for _, s := range r[c] {
		values = append(values, measure(s))
	}
	if len(values) == 0 {
		return math.NaN()
	}
	slices.Sort(values)
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}

func (r results) seconds(tool, situation string) float64 {
	return r.median(cell{tool, situation}, func(s sample) float64 { return s.wall.Seconds() })
}

func (r results) megabytes(tool, situation string) float64 {
	return r.median(cell{tool, situation}, func(s sample) float64 { return float64(s.memory) / 1e6 })
}

func (r results) fastestPeer(situation string) float64 {
	fastest := math.NaN()
	for _, peer := range peers {
		if seconds := r.seconds(peer, situation); seconds < fastest || math.IsNaN(fastest) {
			fastest = seconds
		}
	}
	return fastest
}

func (r results) printTools(tools []tool) {
	fmt.Printf("\n| Median seconds | %s | %s | %s | Peak MB, empty caches |\n|---|--:|--:|--:|--:|\n", cold, edited, unchanged)
	for _, t := range tools {
		note := ""
		if t.precompiled {
			note = " (after compiling)"
		}
		fmt.Printf("| %s%s | %.3g | %.3g | %.3g | %.0f |\n", t.name, note,
			r.seconds(t.name, cold), r.seconds(t.name, edited), r.seconds(t.name, unchanged), r.megabytes(t.name, cold))
	}
}

func (r results) printFeatures(names []string) {
	fmt.Print("\n| urllint | Median seconds | Peak MB |\n|---|--:|--:|\n")
	for _, name := range names {
		fmt.Printf("| %s | %.3g | %.0f |\n", name, r.seconds(urllint, name), r.megabytes(urllint, name))
	}
}

func (r results) printTargets() {
	fmt.Print("\n| Ratio | Target | Measured | Met |\n|---|---|--:|---|\n")
	row := func(name, bound string, target, measured float64, met bool) {
		if !math.IsNaN(measured) {
			fmt.Printf("| %s | %s %g | %.2f | %t |\n", name, bound, target, measured, met)
		}
	}
	atLeast := func(name string, target, measured float64) {
		row(name, "at least", target, measured, measured >= target)
	}
	atMost := func(name string, target, measured float64) {
		row(name, "at most", target, measured, measured <= target)
	}

	atLeast(cold+": go vet -hostport / urllint", 25, r.seconds(vetHostport, cold)/r.seconds(urllint, cold))
	atLeast(cold+": type-less peer / urllint", 1, r.seconds(typeless, cold)/r.seconds(urllint, cold))
	atLeast(edited+": fastest peer / urllint", 2, r.fastestPeer(edited)/r.seconds(urllint, edited))
	atLeast(unchanged+": fastest peer / urllint", 4, r.fastestPeer(unchanged)/r.seconds(urllint, unchanged))
	atMost("Peak memory: urllint / go vet -hostport", 1, r.megabytes(urllint, cold)/r.megabytes(vetHostport, cold))
	for _, situation := range []string{cold, edited, unchanged} {
		atMost(situation+": -vettool / go vet", 1.1, r.seconds(vetTool, situation)/r.seconds(vetStock, situation))
		atMost(situation+": plugin / printf", 1.1, r.seconds(hostPlugin, situation)/r.seconds(hostPrintf, situation))
	}
	atMost("Ten copies / one copy", 12, r.seconds(urllint, tenCopies)/r.seconds(urllint, oneCopy))
}

func TestFastestPeerGoesByMediansOfThoseThatRan(t *testing.T) {
	samples := func(seconds ...int) (all []sample) {
		for _, n := range seconds {
			all = append(all, sample{wall: time.Duration(n) * time.Second})
		}
		return all
	}
	r := results{{vetHostport, edited}: samples(9, 1, 8), {typeless, edited}: samples(7, 2, 4, 30), {urllint, edited}: samples(1)}
	if got := r.fastestPeer(edited); got != 5.5 {
		t.Errorf("got %v, want 5.5", got)
	}
	if got := r.fastestPeer(cold); !math.IsNaN(got) {
		t.Errorf("got %v for a case that was not run", got)
	}
}
