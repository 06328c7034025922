package printable_test

import (
	"testing"

	"github.com/urllint/urllint/internal/printable"
)

func TestText(t *testing.T) {
	const in, want = "é \"\\😀\uFFFD\n\x1b\u009b\u202e\xe9", "é \"\\😀\uFFFD" + `\n\x1b\u009b\u202e\xe9`
	if got := printable.Text(in); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestJSON(t *testing.T) {
	const in, want = "[\n\"é\x7f\u202e\U000E0041\"]", "[\n" + `"é\u007f\u202e\udb40\udc41"]`
	if got := printable.JSON(in); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
