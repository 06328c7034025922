package codec

import "strings"

const upperHexDigits = "0123456789ABCDEF"

// A spelling is what a dialect writes for one byte: the first length bytes of text.
type spelling struct {
	text   [3]byte
	length uint8
}

// spellings unrolls dialectTable, so that encoding does not branch on the data.
var spellings = func() (table [len(dialectTable)][256]spelling) {
	for d, row := range dialectTable {
		for b := range 256 {
			table[d][b] = row.spell(byte(b))
		}
	}
	return table
}()

func (row dialectRow) spell(b byte) spelling {
	switch {
	case row.keeps.Has(b):
		return spelling{[3]byte{b}, 1}
	case b == ' ' && row.mode == Form:
		return spelling{[3]byte{'+'}, 1}
	default:
		return spelling{[3]byte{'%', upperHexDigits[b>>4], upperHexDigits[b&0xF]}, 3}
	}
}

// Encode returns s with each byte that d does not keep written as an upper-case escape,
// or as + for a space in a [Form] dialect. s need not be valid UTF-8.
func (d Dialect) Encode(s string) string {
	table := &spellings[d]
	size := 0
	for _, b := range []byte(s) {
		size += int(table[b].length)
	}
	if size == len(s) {
		// No escapes are needed, so the only change can be a Form dialect's spaces.
		return strings.ReplaceAll(s, " ", "+")
	}

	var out strings.Builder
	out.Grow(size)
	const chunkSize = 64
	var buf [3 * chunkSize]byte
	for s != "" {
		chunk := s[:min(len(s), chunkSize)]
		n := 0
		for _, b := range []byte(chunk) {
			*(*[3]byte)(buf[n:]) = table[b].text
			n += int(table[b].length)
		}
		out.Write(buf[:n])
		s = s[len(chunk):]
	}
	return out.String()
}
