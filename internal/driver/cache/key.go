package cache

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"io"
	"os"
)

// A Key is a digest of everything that a value depends on.
type Key [sha256.Size]byte

// Sum returns the key of a file's content.
func Sum(content []byte) Key { return sha256.Sum256(content) }

// A Hash gathers the inputs of a Key. The zero value is empty.
type Hash struct {
	inputs []byte
}

// Add appends one list of inputs. No two sequences of lists hash alike.
func (h *Hash) Add(inputs ...string) *Hash {
	h.inputs = binary.AppendUvarint(h.inputs, uint64(len(inputs)))
	for _, input := range inputs {
		h.inputs = binary.AppendUvarint(h.inputs, uint64(len(input)))
		h.inputs = append(h.inputs, input...)
	}
	return h
}

// AddKey appends a named key.
func (h *Hash) AddKey(name string, key Key) *Hash { return h.Add(name, string(key[:])) }

// Key returns the digest of the inputs so far.
func (h *Hash) Key() Key { return Sum(h.inputs) }

// Of starts a Hash with a list of inputs.
func Of(inputs ...string) *Hash { return new(Hash).Add(inputs...) }

// ExecutableID identifies the running program by content, so that a cache
// outlives reinstalling the same build. Every run pays for it, hence the CRC.
func ExecutableID() (string, error) {
	path, err := os.Executable()
	if err != nil {
		return "", err
	}
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }()
	sum := crc32.NewIEEE()
	size, err := io.Copy(sum, file)
	return fmt.Sprint(size, sum.Sum32()), err
}
