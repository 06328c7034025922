package codec

import (
	"fmt"
	"iter"
	"strings"
)

// A Value describes the texts that an expression may hold.
type Value struct {
	// Alphabet holds the bytes that may occur in any order.
	Alphabet Set
	// Samples are further texts that may occur. They are tried first, so a
	// lifelike sample makes a lifelike witness.
	Samples []string
}

// A Witness is an input that does not survive its trip.
type Witness struct {
	Input string
	Wire  string // the input as encoded
	Read  string // what the receiver reads instead, unless Lost
	Lost  bool   // the receiver rejects or drops it
}

// String states the consequence, such as `"a+b" arrives as "a b"`.
func (w Witness) String() string {
	if w.Lost {
		return fmt.Sprintf("%q is rejected", w.Input)
	}
	return fmt.Sprintf("%q arrives as %q", w.Input, w.Read)
}

// FindWitness looks for a text of v that is misread when it is encoded by chain
// and put in position p. It reports false if every text tried survives: the
// samples, each byte of the alphabet, and the sequences that steps and
// receivers treat as a unit.
func FindWitness(v Value, chain Chain, p Position) (Witness, bool) {
	encode := chain.encoder()
	for input := range v.candidates(chain) {
		wire := encode(input)
		if read, ok := p.Read(wire); !ok || read != input {
			return Witness{Input: input, Wire: wire, Read: read, Lost: !ok}, true
		}
	}
	return Witness{}, false
}

// telling lists the inputs that show a fault best, most familiar first.
var telling = []string{"a&b", "a/b", "a b", "a+b", "a#b", "a?b", "a=b", "a:b", "a%20b", "100%", "é", "a/b c", "a/é", "한"}

func (v Value) candidates(chain Chain) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, sample := range v.Samples {
			if sample != "" && !yield(sample) {
				return
			}
		}
		if v.Alphabet.IsEmpty() {
			return
		}
		// Letters and digits only pad the byte on trial, so they need not be in the alphabet.
		padded := v.Alphabet.Union(Alphanumeric())
		try := func(input string) bool { return !padded.HasAll(input) || yield(input) }
		for _, input := range telling {
			if !try(input) {
				return
			}
		}
		for _, step := range chain {
			for i := 0; i < len(step.Pairs); i += 2 {
				if !try(strings.Repeat("a"+step.Pairs[i], max(step.Limit, 0)+1) + "b") {
					return
				}
			}
		}
		// Control characters come last, as the least likely inputs.
		for _, bytes := range []Set{v.Alphabet.Without(control), v.Alphabet.Intersect(control)} {
			for b := range 256 {
				if bytes.Has(byte(b)) && !yield(string([]byte{'a', byte(b), 'b'})) {
					return
				}
			}
		}
	}
}
