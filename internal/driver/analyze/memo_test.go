package analyze

import (
	"runtime"
	"testing"

	"github.com/urllint/urllint/internal/driver/cache"
)

func TestMemoSharesAValueOnlyWhileItIsHeld(t *testing.T) {
	for _, keep := range []bool{false, true} {
		m := memo[string]{keep: keep}
		get := func(value string) string {
			runtime.GC()
			return m.at(cache.Key{}).get(func() string { return value })
		}
		held := m.at(cache.Key{})
		get("first")
		if got := get("second"); got != "first" {
			t.Errorf("keep=%t: got %s while the first was held", keep, got)
		}
		runtime.KeepAlive(held)
		if got := get("third"); (got == "first") != keep {
			t.Errorf("keep=%t: got %s once nothing held the first", keep, got)
		}
	}
}
