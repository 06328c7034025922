package outline

import "bytes"

// strip returns src without comments, and with nothing between the braces of
// function bodies and composite literals. That is most of a file, and skipping
// it here is many times faster than parsing it.
func strip(src []byte) []byte {
	out := make([]byte, 0, len(src)/8)
	// The length of a [...]T literal is part of its type, so its elements stay.
	countedArray := false
	for i := 0; i < len(src); {
		end := i + 1
		switch src[i] {
		case '"', '\'', '`':
			end = literalEnd(src, i)
			out = append(out, src[i:end]...)
		case '/':
			if end = commentEnd(src, i); end == i+1 {
				out = append(out, '/')
			} else if bytes.IndexByte(src[i:end], '\n') >= 0 {
				out = appendSpace(out, '\n')
			} else {
				out = appendSpace(out, ' ')
			}
		case ' ', '\t', '\r':
			out = appendSpace(out, ' ')
		case '\n':
			out = appendSpace(out, '\n')
		case ']':
			countedArray = countedArray || endsWith(out, "...")
			out = append(out, ']')
		case '{':
			switch {
			case endsWithKeyword(out, "struct"), endsWithKeyword(out, "interface"):
				out = append(out, '{')
			case countedArray:
				countedArray = false
				out = append(out, '{')
			default:
				end = blockEnd(src, i)
				out = append(out, "{}"...)
			}
		default:
			for end < len(src) && isWordByte(src[end]) {
				end++
			}
			out = append(out, src[i:end]...)
		}
		i = end
	}
	return out
}

// appendSpace keeps one byte of each run of white space, a newline for choice.
func appendSpace(out []byte, space byte) []byte {
	last := len(out) - 1
	switch {
	case last < 0 || out[last] == '\n':
		return out
	case out[last] == ' ':
		out[last] = space
		return out
	}
	return append(out, space)
}

func endsWith(out []byte, suffix string) bool {
	return bytes.HasSuffix(bytes.TrimRight(out, " \n"), []byte(suffix))
}

func endsWithKeyword(out []byte, keyword string) bool {
	before, found := bytes.CutSuffix(bytes.TrimRight(out, " \n"), []byte(keyword))
	return found && (len(before) == 0 || !isWordByte(before[len(before)-1]))
}

func isWordByte(b byte) bool {
	return 'a' <= b|0x20 && b|0x20 <= 'z' || '0' <= b && b <= '9' || b == '_' || b >= 0x80
}

var mattersInBlock = [256]bool{'{': true, '}': true, '"': true, '\'': true, '`': true, '/': true}

// blockEnd returns the offset after the brace that closes the one at start.
func blockEnd(src []byte, start int) int {
	depth := 0
	for i := start; i < len(src); i++ {
		if !mattersInBlock[src[i]] {
			continue
		}
		switch src[i] {
		case '{':
			depth++
		case '}':
			if depth--; depth == 0 {
				return i + 1
			}
		case '/':
			i = commentEnd(src, i) - 1
		default:
			i = literalEnd(src, i) - 1
		}
	}
	return len(src)
}

// literalEnd returns the offset after the string or rune literal at start.
func literalEnd(src []byte, start int) int {
	quote := src[start]
	if quote == '`' {
		return after(src, start+1, "`")
	}
	for i := start + 1; i < len(src); i++ {
		switch src[i] {
		case '\\':
			i++
		case quote, '\n':
			return i + 1
		}
	}
	return len(src)
}

// commentEnd returns the offset after the comment, or the lone slash, at start.
func commentEnd(src []byte, start int) int {
	switch {
	case bytes.HasPrefix(src[start:], []byte("//")):
		return after(src, start+2, "\n")
	case bytes.HasPrefix(src[start:], []byte("/*")):
		return after(src, start+2, "*/")
	}
	return start + 1
}

func after(src []byte, start int, terminator string) int {
	n := bytes.Index(src[start:], []byte(terminator))
	if n < 0 {
		return len(src)
	}
	return start + n + len(terminator)
}
