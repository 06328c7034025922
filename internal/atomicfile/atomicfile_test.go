//go:build unix

package atomicfile

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func oldFile(t *testing.T, mode os.FileMode) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "file")
	must(t, Write(path, []byte("old")))
	must(t, os.Chmod(path, mode))
	return path
}

func expectOnly(t *testing.T, path, content string, mode os.FileMode) {
	t.Helper()
	got, err := os.ReadFile(path)
	must(t, err)
	info, err := os.Stat(path)
	must(t, err)
	entries, err := os.ReadDir(filepath.Dir(path))
	must(t, err)
	if string(got) != content || info.Mode() != mode || len(entries) != 1 {
		t.Errorf("got %q with mode %v among %v", got, info.Mode(), entries)
	}
}

func TestKeepsModeAndLink(t *testing.T) {
	path, link := oldFile(t, 0o676), filepath.Join(t.TempDir(), "link")
	must(t, os.Symlink(path, link))
	must(t, Write(link, []byte("new")))
	expectOnly(t, path, "new", 0o676)
	if target, err := os.Readlink(link); target != path {
		t.Errorf("link leads to %q, %v", target, err)
	}
}

func TestKeepsOwner(t *testing.T) {
	path := oldFile(t, 0o644)
	if os.Chown(path, 1234, 5678) != nil {
		t.Skip("only root can give a file away")
	}
	must(t, Write(path, []byte("new")))
	info, err := os.Stat(path)
	must(t, err)
	if stat := info.Sys().(*syscall.Stat_t); stat.Uid != 1234 || stat.Gid != 5678 {
		t.Errorf("owner is %d:%d", stat.Uid, stat.Gid)
	}
}

func TestRefusesReadOnly(t *testing.T) {
	path := oldFile(t, 0o444)
	if err := Write(path, []byte("new")); err == nil || !strings.Contains(err.Error(), "read-only") {
		t.Errorf("got %v", err)
	}
	expectOnly(t, path, "old", 0o444)
}

// A limit on file size fails a write part way, as a full disk does.
func TestFailedWriteKeepsTheOldFile(t *testing.T) {
	path := oldFile(t, 0o644)
	var limit syscall.Rlimit
	must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1 << 16, Max: limit.Max}))
	err := Write(path, make([]byte, 1<<17))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit))
	if err == nil {
		t.Error("no error")
	}
	expectOnly(t, path, "old", 0o644)
}
