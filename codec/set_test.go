package codec_test

import (
	"testing"

	"github.com/urllint/urllint/codec"
)

func TestSetHoldsExactlyItsBytes(t *testing.T) {
	for member := range 256 {
		set := codec.SetOf(string([]byte{byte(member)}))
		if set.IsEmpty() || !codec.AllBytes().Has(byte(member)) {
			t.Errorf("byte %#x is missing from its own set or from AllBytes", member)
		}
		for b := range 256 {
			if got := set.Has(byte(b)); got != (b == member) {
				t.Errorf("{%#x}.Has(%#x) = %t", member, b, got)
			}
		}
	}
}

func TestSetOperations(t *testing.T) {
	// Each operand has bytes in all four words.
	a, b := codec.SetOf("12ab\x80\x81\xf0\xf1"), codec.SetOf("23bc\x81\x82\xf1\xf2")
	for name, test := range map[string]struct {
		got  codec.Set
		want string
	}{
		"Union":     {a.Union(b), "123abc\x80\x81\x82\xf0\xf1\xf2"},
		"Intersect": {a.Intersect(b), "2b\x81\xf1"},
		"Without":   {a.Without(b), "1a\x80\xf0"},
	} {
		if test.got != codec.SetOf(test.want) {
			t.Errorf("%s = %x, want the set of %q", name, test.got, test.want)
		}
	}
	if !a.Without(a).IsEmpty() {
		t.Error("a set without itself is not empty")
	}
	for text, want := range map[string]bool{"": true, "ba1\xf0": true, "abc": false} {
		if got := a.HasAll(text); got != want {
			t.Errorf("HasAll(%q) = %t", text, got)
		}
	}
}

func TestClassesPartitionTheBytes(t *testing.T) {
	members := map[string]string{}
	for b := range 256 {
		members[codec.ClassOf(byte(b)).String()] += string([]byte{byte(b)})
	}
	for class, want := range map[string]struct {
		bytes string
		set   codec.Set
	}{
		"unreserved": {"-.0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_abcdefghijklmnopqrstuvwxyz~", codec.Unreserved()},
		"gen-delims": {"#/:?@[]", codec.GenDelims()},
		"sub-delims": {"!$&'()*+,;=", codec.SubDelims()},
	} {
		if members[class] != want.bytes || want.set != codec.SetOf(want.bytes) {
			t.Errorf("%s holds %q and its set is %x, want %q", class, members[class], want.set, want.bytes)
		}
	}
	if got := len(members["other"]); got != 172 {
		t.Errorf("other holds %d bytes, want 172", got)
	}
}
