package cache

import (
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestListsHashApart(t *testing.T) {
	seen := map[Key]int{}
	for i, h := range []*Hash{Of("ab"), Of("a", "b"), Of("a").Add("b"), Of("a", "b", ""), Of("a", "b").Add()} {
		if j, ok := seen[h.Key()]; ok {
			t.Errorf("inputs %d and %d hash alike", j, i)
		}
		seen[h.Key()] = i
	}
}

func TestAnotherBuildSeesNothing(t *testing.T) {
	store, key := Open(t.TempDir()), Of("key").Key()
	Put(store, key, new("value"))
	if got := Get[string](store, key); got == nil || *got != "value" {
		t.Errorf("got %v back", got)
	}
	store.executable += " rebuilt"
	if got := Get[string](store, key); got != nil {
		t.Errorf("another build got %q", *got)
	}
}

func TestTrimRemovesOnlyUnusedEntries(t *testing.T) {
	store := Open(t.TempDir())
	used, unused := Of("used").Key(), Of("unused").Key()
	Put(store, used, new(1))
	Put(store, unused, new(2))
	foreign := filepath.Join(store.dir, "notes.txt")
	if err := os.WriteFile(foreign, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	past := time.Now().Add(-2 * maxUnused)
	for _, path := range []string{store.path(used), store.path(unused), foreign} {
		if err := os.Chtimes(path, past, past); err != nil {
			t.Fatal(err)
		}
	}
	Get[int](store, used)
	store.Trim()
	for path, want := range map[string]bool{store.path(used): true, store.path(unused): false, foreign: true} {
		if _, err := os.Stat(path); (err == nil) != want {
			t.Errorf("%s: kept = %t, want %t", path, err == nil, want)
		}
	}
}
