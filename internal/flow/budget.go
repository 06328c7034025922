package flow

const (
	// These bound the terms that one walk visits. What lies beyond is unknown.
	minSteps    = 100 // however many other walks have taken
	maxSteps    = 3000
	maxURLSteps = 500_000 // if it looks very like a URL, or is sent as one

	// These size a budget, so that the walks cannot outgrow the package's source.
	baseSteps    = 100_000
	stepsPerByte = 10
)

// A budget holds the steps that a survey's walks may still take. The first
// maxSteps of each are counted apart, so that long walks cannot starve others.
type budget struct{ first, further int }

func newBudget(sourceBytes int) budget {
	steps := baseSteps + stepsPerByte*sourceBytes
	return budget{first: steps, further: steps}
}

// fund gives a walk its steps, and takes back those that it leaves.
func (b *budget) fund(isURL bool, walk func(steps int) (left int)) {
	first, further := min(max(b.first, minSteps), maxSteps), 0
	if isURL {
		further = min(b.further, maxURLSteps-first)
	}
	taken := first + further - max(walk(first+further), 0)
	b.first -= min(taken, first)
	b.further -= max(taken-first, 0)
}
