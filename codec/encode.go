package codec

import "strings"

const upperHexDigits = "0123456789ABCDEF"

// An encoder is a dialect's row unrolled into tables, so that encoding does not branch on the data.
type encoder struct {
	spelling [256][4]byte // what is written for each byte, padded to copy as one word
	length   [256]uint8   // of the spelling
	altered  [256]uint8   // 1 unless the byte is kept
}

var encoders = func() (all [len(dialectTable)]encoder) {
	for d, row := range dialectTable {
		e := &all[d]
		for i := range 256 {
			switch b := byte(i); {
			case row.keeps.Has(b):
				e.spelling[b], e.length[b] = [4]byte{b}, 1
			case b == ' ' && row.mode == Form:
				e.spelling[b], e.length[b], e.altered[b] = [4]byte{'+'}, 1, 1
			default:
				e.spelling[b], e.length[b], e.altered[b] = [4]byte{'%', upperHexDigits[b>>4], upperHexDigits[b&0xF]}, 3, 1
			}
		}
	}
	return all
}()

// Text is encoded a chunk at a time, into a buffer on the stack.
const encodeChunkSize = 64

// A chunkBuffer has room for a spelling at any uint8 index, which spares the bounds checks.
type chunkBuffer [256 + 4]byte

// Encode returns s with each byte that d does not keep written as an upper-case escape,
// or as + for a space in a [Form] dialect. s need not be valid UTF-8.
func (d Dialect) Encode(s string) string {
	e := &encoders[d]
	if e.keepsAll(s) {
		return s
	}
	var buf chunkBuffer
	if len(s) <= encodeChunkSize {
		return string(e.encodeChunk(&buf, s))
	}

	size := 0
	for _, b := range []byte(s) {
		size += int(e.length[b])
	}
	var out strings.Builder
	out.Grow(size)
	for s != "" {
		n := min(len(s), encodeChunkSize)
		out.Write(e.encodeChunk(&buf, s[:n]))
		s = s[n:]
	}
	return out.String()
}

func (e *encoder) keepsAll(s string) bool {
	for ; len(s) >= 4; s = s[4:] {
		if e.altered[s[0]]|e.altered[s[1]]|e.altered[s[2]]|e.altered[s[3]] != 0 {
			return false
		}
	}
	for _, b := range []byte(s) {
		if e.altered[b] != 0 {
			return false
		}
	}
	return true
}

func (e *encoder) encodeChunk(buf *chunkBuffer, chunk string) []byte {
	var n uint8
	for _, b := range []byte(chunk) {
		*(*[4]byte)(buf[n:]) = e.spelling[b]
		n += e.length[b]
	}
	return buf[:n]
}
