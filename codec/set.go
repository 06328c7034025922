package codec

// A Set is a set of bytes. The zero value is empty, and sets compare with ==.
type Set [4]uint64

// SetOf returns the set of the bytes in s.
func SetOf(s string) Set {
	var set Set
	for _, b := range []byte(s) {
		set[b/64] |= 1 << (b % 64)
	}
	return set
}

// Has reports whether b is in s.
func (s Set) Has(b byte) bool {
	return s[b/64]&(1<<(b%64)) != 0
}

// HasAll reports whether every byte of text is in s.
func (s Set) HasAll(text string) bool {
	return SetOf(text).Without(s).IsEmpty()
}

// IsEmpty reports whether s holds no byte.
func (s Set) IsEmpty() bool {
	return s == Set{}
}

// Union returns the bytes that are in s or in other.
func (s Set) Union(other Set) Set {
	return Set{s[0] | other[0], s[1] | other[1], s[2] | other[2], s[3] | other[3]}
}

// Intersect returns the bytes that are in both s and other.
func (s Set) Intersect(other Set) Set {
	return Set{s[0] & other[0], s[1] & other[1], s[2] & other[2], s[3] & other[3]}
}

// Without returns the bytes of s that are not in other.
func (s Set) Without(other Set) Set {
	return Set{s[0] &^ other[0], s[1] &^ other[1], s[2] &^ other[2], s[3] &^ other[3]}
}
