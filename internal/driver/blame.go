package driver

import "slices"

// An objection is something wrong with the code once some fixes are in it.
type objection struct {
	// about is the same whichever other fixes are in.
	about  identity
	reason string
}

// A trial applies some fixes, and returns what is wrong with the result.
type trial func(fixes []int) ([]objection, error)

// A verdict names the fixes behind some objections.
type verdict struct {
	refused map[int]string
	// postponed holds fixes that do harm only together with earlier ones.
	postponed []int
}

// A lead is some fixes, and objections that none of the others under suspicion cause.
type lead struct {
	fixes      []int
	objections []objection
}

// blame finds fixes that cause the objections to all of them. It bisects for
// every objection at once, so that it takes two trials for each halving however
// many fixes are at fault. It stops at groups of grain fixes. Of several that
// each cause the same objection, it may find only one.
func blame(fixes []int, objections []objection, grain int, try trial) (verdict, error) {
	v := verdict{refused: map[int]string{}}
	for leads := []lead{{fixes, objections}}; ; {
		var open []lead
		for _, l := range leads {
			if len(l.fixes) <= grain {
				v.refuse(l)
			} else {
				open = append(open, l)
			}
		}
		if len(open) == 0 {
			return v, nil
		}
		var seen [2]map[identity]objection
		for side := range seen {
			var halves []int
			for _, l := range open {
				halves = append(halves, l.half(side)...)
			}
			raised, err := try(halves)
			if err != nil {
				return v, err
			}
			seen[side] = map[identity]objection{}
			for _, o := range raised {
				seen[side][o.about] = o
			}
		}
		leads = nil
		for _, l := range open {
			leads = append(leads, v.split(l, seen)...)
		}
	}
}

func (l lead) half(side int) []int {
	middle := len(l.fixes) / 2
	return [2][]int{l.fixes[:middle], l.fixes[middle:]}[side]
}

func (v *verdict) refuse(l lead) {
	reason := l.objections[0].reason
	if len(l.fixes) > 1 {
		reason = "it is one of several fixes that failed together: " + reason
	}
	for _, i := range l.fixes {
		v.refused[i] = reason
	}
}

// split hands each objection to the half of l whose trial raised it.
func (v *verdict) split(l lead, seen [2]map[identity]objection) []lead {
	halves := []lead{{fixes: l.half(0)}, {fixes: l.half(1)}}
	follow := func(side int, o objection) {
		halves[side].objections = append(halves[side].objections, seen[side][o.about])
	}
	var shared []objection
	joint := false
	for _, o := range l.objections {
		_, first := seen[0][o.about]
		_, second := seen[1][o.about]
		switch {
		case first && second:
			shared = append(shared, o)
		case first:
			follow(0, o)
		case second:
			follow(1, o)
		default:
			joint = true
		}
	}
	if joint {
		v.postponed = append(v.postponed, l.half(1)...)
	}
	// While both halves are in the trials, either would get the other's blame.
	for _, o := range shared {
		if len(halves[1].objections) == 0 {
			follow(0, o)
		} else if len(halves[0].objections) == 0 {
			follow(1, o)
		}
	}
	return slices.DeleteFunc(halves, func(half lead) bool { return len(half.objections) == 0 })
}
