// Package cache keeps values on disk between runs. Nothing in it can fail a
// run: a value that cannot be stored, or read back intact, is a miss.
package cache

import (
	"bytes"
	"crypto/sha256"
	"encoding/gob"
	"encoding/hex"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"
)

const (
	entrySuffix = ".urllint"
	trimStamp   = "trimmed" + entrySuffix

	// An entry's modification time is its last use, to within touchInterval.
	touchInterval = time.Hour
	trimInterval  = 24 * time.Hour
	maxUnused     = 5 * 24 * time.Hour
)

// A Store is a cache directory, which any number of processes may share. Each
// build of the program sees only its own entries. A nil Store holds nothing.
type Store struct {
	dir        string
	executable string
}

// Open returns the store in dir, or nil if dir is empty or unusable.
func Open(dir string) *Store {
	if dir == "" || os.MkdirAll(dir, 0o700) != nil {
		return nil
	}
	executable, err := ExecutableID()
	if err != nil {
		return nil
	}
	return &Store{dir: dir, executable: executable}
}

// Get returns the value stored under key, or nil.
func Get[T any](s *Store, key Key) *T {
	if s == nil {
		return nil
	}
	path := s.path(key)
	entry, err := readAndTouch(path)
	if err != nil || len(entry) < sha256.Size {
		return nil
	}
	payload, sum := entry[:len(entry)-sha256.Size], entry[len(entry)-sha256.Size:]
	value := new(T)
	if Key(sum) != checksum(key, payload) || gob.NewDecoder(bytes.NewReader(payload)).Decode(value) != nil {
		return nil
	}
	return value
}

// Put stores value under key. It needs no lock or rename, because a torn or
// interleaved write fails the checksum.
func Put[T any](s *Store, key Key, value *T) {
	if s == nil {
		return
	}
	var entry bytes.Buffer
	if gob.NewEncoder(&entry).Encode(value) != nil {
		return
	}
	sum := checksum(key, entry.Bytes())
	entry.Write(sum[:])
	_ = os.WriteFile(s.path(key), entry.Bytes(), 0o600)
}

// Trim removes the entries that have gone unused for some days. It looks once
// a day, and leaves alone any other file in the directory.
func (s *Store) Trim() {
	if s == nil {
		return
	}
	stamp := filepath.Join(s.dir, trimStamp)
	if info, err := os.Stat(stamp); err == nil && time.Since(info.ModTime()).Abs() < trimInterval {
		return
	}
	if os.WriteFile(stamp, []byte("\n"), 0o600) != nil {
		return
	}
	entries, _ := os.ReadDir(s.dir)
	for _, entry := range entries {
		if !strings.HasSuffix(entry.Name(), entrySuffix) {
			continue
		}
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > maxUnused {
			_ = os.Remove(filepath.Join(s.dir, entry.Name()))
		}
	}
}

func (s *Store) path(key Key) string {
	name := new(Hash).AddKey(s.executable, key).Key()
	return filepath.Join(s.dir, hex.EncodeToString(name[:])+entrySuffix)
}

func checksum(key Key, payload []byte) Key {
	return new(Hash).AddKey("key", key).AddKey("payload", Sum(payload)).Key()
}

func readAndTouch(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if now := time.Now(); now.Sub(info.ModTime()) > touchInterval {
		_ = os.Chtimes(path, now, now)
	}
	entry := make([]byte, info.Size())
	_, err = io.ReadFull(file, entry)
	return entry, err
}
