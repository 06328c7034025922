package driver

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/urllint/urllint/internal/driver/analyze"
	"github.com/urllint/urllint/internal/driver/rewrite"
	"github.com/urllint/urllint/internal/project"
	"github.com/urllint/urllint/internal/report"
)

// Fix works out the fixes that can go in without causing an error or a new
// finding anywhere in the run, and repeats until there are no more. It writes
// nothing. If choose is not nil, it is given the findings of the code as it
// is, and only those that it returns are fixed or reported.
func Fix(ctx context.Context, opts Options, choose func([]report.Finding) []report.Finding) (*Repair, error) {
	s, found, err := start(ctx, opts, true)
	if err != nil {
		return nil, err
	}
	chosen := s.reported(found.Findings)
	if choose != nil {
		chosen = choose(chosen)
	}
	chosen = slices.SortedFunc(slices.Values(chosen), compareFindings)
	r := &round{session: s, ctx: ctx, originals: map[string][]byte{}, before: &state{Summary: found}}
	for _, f := range found.Findings {
		_, wanted := slices.BinarySearchFunc(chosen, f, compareFindings)
		r.before.standing = append(r.before.standing, standing{reported: wanted, fixable: wanted})
	}
	// Each round that fixes something leaves fewer findings, so this ends. The
	// last round is just what a second run would try.
	for {
		if err := r.run(); err != nil {
			return nil, err
		}
		if r.after == nil {
			break
		}
		r = &round{session: s, ctx: ctx, originals: r.originals, before: r.after}
	}
	repair := r.repair()
	repair.Fixed = len(found.Findings) - len(r.before.Findings)
	return repair, nil
}

// A state is the code with some fixes in it, analysed.
type state struct {
	*analyze.Summary
	contents map[string][]byte // of the files that have changed
	standing []standing        // parallel to Findings
}

// standing says what the user wants done with a finding.
type standing struct {
	reported, fixable bool
}

// A round applies the fixes of one state. It refers to findings by their index there.
type round struct {
	*session
	ctx       context.Context
	originals map[string][]byte
	before    *state

	files   map[string]*rewrite.File
	after   *state // before with the fixes that were accepted, or nil if there are none
	refused map[int]string
}

func (r *round) run() error {
	r.files, r.refused = map[string]*rewrite.File{}, map[int]string{}
	var candidates []int
	for i, f := range r.before.Findings {
		if f.Fix == nil || !r.before.standing[i].fixable || !f.Fix.Safe && !r.UnsafeFixes {
			continue
		}
		file, err := r.open(f.Path)
		if err != nil {
			return err
		}
		if reason := r.owner(f.Path).Protected(f.Path); reason != "" {
			r.refused[i] = reason
		} else if file.Refusal != "" {
			r.refused[i] = file.Refusal
		} else {
			candidates = append(candidates, i)
		}
	}
	r.screen(candidates)
	return r.settle(candidates)
}

func (r *round) open(path string) (*rewrite.File, error) {
	if file := r.files[path]; file != nil {
		return file, nil
	}
	program := r.owner(path)
	content, changed := r.before.contents[path]
	if !changed {
		var buffer bytes.Buffer
		if err := program.Read(&buffer, path); err != nil {
			return nil, err
		}
		content = buffer.Bytes()
		r.originals[path] = content
	}
	r.files[path] = rewrite.NewFile(content, program.PackageName, program.Unloaded(path))
	return r.files[path], nil
}

// screen refuses the candidates that their file does not take, which needs no analysis.
func (r *round) screen(candidates []int) {
	for path, fixes := range r.byFile(r.disjoint(candidates)) {
		if _, err := r.apply(path, fixes...); err == nil {
			continue
		}
		for _, i := range fixes {
			if _, err := r.apply(path, i); err != nil {
				r.refused[i] = err.Error()
			}
		}
	}
}

// exactPasses is how often a round looks for single fixes to refuse. It then
// refuses ever larger groups, so that its trials grow only with the logarithm
// of the fixes, however they interfere.
const exactPasses = 8

// settle accepts the candidates that are not at fault. Those that overlap an
// accepted one, or are postponed, wait for the next round.
func (r *round) settle(candidates []int) error {
	var postponed []int
	for pass, grain := 1, 1; ; pass++ {
		candidates = slices.DeleteFunc(candidates, func(i int) bool { return r.refused[i] != "" })
		batch := r.disjoint(without(candidates, postponed))
		if len(batch) == 0 {
			batch, postponed = r.disjoint(candidates), nil
		}
		if len(batch) == 0 {
			return nil
		}
		after, objections, err := r.try(batch)
		if err != nil || len(objections) == 0 {
			r.after = after
			return err
		}
		if pass > exactPasses {
			grain = min(4*grain, (len(batch)+1)/2)
		}
		found, err := blame(batch, objections, grain, func(fixes []int) ([]objection, error) {
			_, objections, err := r.try(fixes)
			return objections, err
		})
		if err != nil {
			return err
		}
		maps.Copy(r.refused, found.refused)
		postponed = slices.Sorted(slices.Values(append(postponed, found.postponed...)))
	}
}

// without returns the fixes that a sorted list lacks.
func without(fixes, sorted []int) []int {
	return slices.DeleteFunc(slices.Clone(fixes), func(i int) bool {
		_, found := slices.BinarySearch(sorted, i)
		return found
	})
}

// disjoint returns the candidates that overlap no earlier one.
func (r *round) disjoint(candidates []int) (batch []int) {
	claimed := map[string]*rewrite.Claims{}
	for _, i := range candidates {
		f := r.before.Findings[i]
		if claimed[f.Path] == nil {
			claimed[f.Path] = new(rewrite.Claims)
		}
		if claimed[f.Path].Add(f.Fix) {
			batch = append(batch, i)
		}
	}
	return batch
}

func (r *round) byFile(fixes []int) map[string][]int {
	byFile := map[string][]int{}
	for _, i := range fixes {
		path := r.before.Findings[i].Path
		byFile[path] = append(byFile[path], i)
	}
	return byFile
}

// apply returns the content of a file with some of its fixes in it.
func (r *round) apply(path string, indices ...int) ([]byte, error) {
	fixes := make([]*report.Fix, len(indices))
	for n, i := range indices {
		fixes[n] = r.before.Findings[i].Fix
	}
	return r.files[path].Apply(fixes)
}

// try applies some fixes in memory, and returns the result and what is wrong with it.
func (r *round) try(fixes []int) (after *state, objections []objection, err error) {
	after = &state{contents: map[string][]byte{}}
	maps.Copy(after.contents, r.before.contents)
	byFile := r.byFile(fixes)
	for _, path := range slices.Sorted(maps.Keys(byFile)) {
		if after.contents[path], err = r.apply(path, byFile[path]...); err != nil {
			objections = append(objections, objection{identity{path: path}, err.Error()})
		}
	}
	if len(objections) > 0 {
		return nil, objections, nil
	}
	if after.Summary, err = r.analyze(r.ctx, after.contents); err != nil {
		return nil, nil, err
	}
	return after, append(r.newErrors(after), r.carryOver(after, fixes)...), nil
}

// newErrors objects to the errors of after that were not somewhere in their file before.
func (r *round) newErrors(after *state) (objections []objection) {
	known := map[identity]int{}
	for _, p := range r.before.Errors {
		known[identity{path: p.Path, message: p.Message}]++
	}
	for _, p := range after.Errors {
		id := identity{path: p.Path, message: p.Message}
		if known[id]--; known[id] == -1 {
			objections = append(objections, objection{id, fmt.Sprintf("it would cause an error in %s: %s", project.Rel(r.Dir, p.Path), p.Message)})
		}
	}
	return objections
}

// An identity is what stays the same about a finding or an error when text around it moves.
type identity struct {
	path, function, check, message string
}

func identify(f report.Finding) identity { return identity{f.Path, f.Function, f.Check, f.Message} }

// carryOver gives each finding of after the standing of the one that it was
// before. It objects to those that are new, or have survived their own fix.
func (r *round) carryOver(after *state, fixes []int) (objections []objection) {
	fixed, applied := map[identity]bool{}, map[int]bool{}
	for _, i := range fixes {
		fixed[identify(r.before.Findings[i])], applied[i] = true, true
	}
	expected := map[identity][]standing{}
	for i, f := range r.before.Findings {
		if !applied[i] {
			expected[identify(f)] = append(expected[identify(f)], r.before.standing[i])
		}
	}
	remaining := map[identity]int{}
	for _, f := range after.Findings {
		remaining[identify(f)]++
	}
	for _, f := range after.Findings {
		id := identify(f)
		switch candidates := expected[id]; {
		case len(candidates) == remaining[id]:
			after.standing = append(after.standing, candidates[0])
			expected[id] = candidates[1:]
			remaining[id]--
		case len(candidates) > remaining[id]:
			// Some went with another's fix, and there is no telling which.
			after.standing = append(after.standing, standing{
				reported: slices.ContainsFunc(candidates, func(s standing) bool { return s.reported }),
				fixable:  !slices.ContainsFunc(candidates, func(s standing) bool { return !s.fixable }),
			})
		case f.Latent:
			after.standing = append(after.standing, standing{reported: true})
		case fixed[id]:
			objections = append(objections, objection{id, "it would not remove the finding"})
		default:
			reason := fmt.Sprintf("it would cause a new finding in %s: %s (%s)", project.Rel(r.Dir, f.Path), f.Message, f.Check)
			objections = append(objections, objection{id, reason})
		}
	}
	return objections
}

// repair describes the state that the last round found nothing to add to.
func (r *round) repair() *Repair {
	repair := new(Repair)
	var left []report.Finding
	for i, f := range r.before.Findings {
		if r.before.standing[i].reported {
			left = append(left, f)
		}
		if reason, refused := r.refused[i]; refused {
			repair.Dropped = append(repair.Dropped, Dropped{f, reason})
		}
	}
	repair.Result = *r.result(left, r.before.Problems)
	for _, path := range slices.Sorted(maps.Keys(r.before.contents)) {
		if before, after := r.originals[path], r.before.contents[path]; !bytes.Equal(before, after) {
			repair.Changes = append(repair.Changes, Change{path, before, after})
		}
	}
	return repair
}
