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

	files    map[string]*rewrite.File
	accepted []int
	after    *state // before with the accepted fixes, or nil if there are none
	refused  map[int]string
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

// settle accepts or refuses each candidate, bisecting to find those at fault.
func (r *round) settle(candidates []int) error {
	// One that overlaps an accepted fix waits for the next round.
	batch, waiting := r.disjoint(candidates)
	if len(batch) == 0 {
		return nil
	}
	trial := slices.Concat(r.accepted, batch)
	after, objection, err := r.try(trial)
	switch {
	case err != nil:
		return err
	case objection == "":
		r.accepted, r.after = trial, after
		return nil
	case len(batch) == 1:
		r.refused[batch[0]] = objection
		return r.settle(waiting)
	}
	half := len(candidates) / 2
	if err := r.settle(candidates[:half]); err != nil {
		return err
	}
	return r.settle(candidates[half:])
}

// disjoint splits candidates into those that overlap no accepted or earlier fix, and the rest.
func (r *round) disjoint(candidates []int) (batch, waiting []int) {
	claimed := map[string]*rewrite.Claims{}
	claim := func(i int) bool {
		f := r.before.Findings[i]
		if claimed[f.Path] == nil {
			claimed[f.Path] = new(rewrite.Claims)
		}
		return claimed[f.Path].Add(f.Fix)
	}
	for _, i := range r.accepted {
		claim(i)
	}
	for _, i := range candidates {
		if claim(i) {
			batch = append(batch, i)
		} else {
			waiting = append(waiting, i)
		}
	}
	return batch, waiting
}

// try applies some fixes in memory, and returns the result or what is wrong with it.
func (r *round) try(fixes []int) (after *state, objection string, err error) {
	byFile := map[string][]*report.Fix{}
	for _, i := range fixes {
		f := r.before.Findings[i]
		byFile[f.Path] = append(byFile[f.Path], f.Fix)
	}
	after = &state{contents: map[string][]byte{}}
	maps.Copy(after.contents, r.before.contents)
	for _, path := range slices.Sorted(maps.Keys(byFile)) {
		if after.contents[path], err = r.files[path].Apply(byFile[path]); err != nil {
			return nil, err.Error(), nil
		}
	}
	if after.Summary, err = r.analyze(r.ctx, after.contents); err != nil {
		return nil, "", err
	}
	if problem := newError(r.before.Errors, after.Errors); problem != nil {
		return nil, fmt.Sprintf("it would cause an error in %s: %s", project.Rel(r.Dir, problem.Path), problem.Message), nil
	}
	return after, r.carryOver(after, fixes), nil
}

// newError returns the first error of after that before lacks, wherever in its file.
func newError(before, after []Problem) *Problem {
	known := map[Problem]int{}
	for _, p := range before {
		known[Problem{Path: p.Path, Message: p.Message}]++
	}
	for _, p := range after {
		p.Line, p.Column = 0, 0
		if known[p]--; known[p] < 0 {
			return &p
		}
	}
	return nil
}

// An identity is what stays the same about a finding when text around it moves.
type identity struct {
	path, function, check, message string
}

func identify(f report.Finding) identity { return identity{f.Path, f.Function, f.Check, f.Message} }

// carryOver gives each finding of after the standing of the one that it was
// before. It objects if one is new, or has survived its own fix.
func (r *round) carryOver(after *state, fixes []int) (objection string) {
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
			return "it would not remove the finding"
		default:
			return fmt.Sprintf("it would cause a new finding in %s: %s (%s)", project.Rel(r.Dir, f.Path), f.Message, f.Check)
		}
	}
	return ""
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
