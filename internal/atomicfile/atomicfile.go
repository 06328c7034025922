// Package atomicfile replaces files so that no kill or full disk can leave
// one half written.
package atomicfile

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Write creates or replaces the file at path. It keeps the mode and owner of
// an existing file, writes through symbolic links, and refuses a read-only file.
func Write(path string, content []byte) error {
	return WriteIf(path, content, func() error { return nil })
}

// WriteIf is like Write, but gives up if last, which it calls just before the
// replacement, returns an error.
func WriteIf(path string, content []byte, last func() error) error {
	if err := replace(path, content, last); err != nil {
		if pathError, ok := errors.AsType[*fs.PathError](err); ok {
			err = pathError.Err // the temporary name would only confuse
		}
		return fmt.Errorf("%s was not written: %w", path, err)
	}
	return nil
}

func replace(path string, content []byte, last func() error) error {
	mode := fs.FileMode(0o666) // less the umask
	old, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return err
	case !old.Mode().IsRegular():
		return errors.New("it is not a regular file")
	case old.Mode()&0o200 == 0:
		return errors.New("it is read-only")
	default:
		mode = old.Mode().Perm()
		if path, err = filepath.EvalSymlinks(path); err != nil {
			return err
		}
	}

	// The go command ignores this name, should a kill leave it behind.
	temporary := filepath.Join(filepath.Dir(path), ".urllint-"+rand.Text())
	file, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(temporary) }()
	_, err = file.Write(content)
	if old != nil {
		keepOwner(file, old)
		err = errors.Join(err, file.Chmod(old.Mode()))
	}
	if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	if err := last(); err != nil {
		return err
	}
	return os.Rename(temporary, path)
}
