package report

import (
	"crypto/sha256"
	"encoding/hex"
	"os"
	"strings"
	"unicode"
)

// Sources reads the files of findings. It holds one at a time, so it suits sorted findings.
type Sources struct {
	path, content string
}

func (s *Sources) file(path string) string {
	if s.path != path {
		content, _ := os.ReadFile(path) // a file that has gone since shows as empty
		s.path, s.content = path, string(content)
	}
	return s.content
}

// between returns the text between two offsets, as far as the file still has it.
func (s *Sources) between(path string, start, end int) string {
	content := s.file(path)
	end = max(0, min(end, len(content)))
	return content[max(0, min(start, end)):end]
}

// before returns the text from the start of p's line up to p.
func (s *Sources) before(path string, p Point) string {
	return strings.TrimPrefix(s.between(path, p.Offset-p.Column+1, p.Offset), "\ufeff")
}

// after returns the text from p up to the end of its line.
func (s *Sources) after(path string, p Point) string {
	line, _, _ := strings.Cut(s.between(path, p.Offset, len(s.file(path))), "\n")
	return strings.TrimSuffix(line, "\r")
}

// merged returns one edit that does what the non-empty edits do together.
func (s *Sources) merged(path string, edits []Edit) Edit {
	edits = sortEdits(edits)
	var text strings.Builder
	end := edits[0].Start
	for _, edit := range edits {
		text.WriteString(s.between(path, end.Offset, edit.Start.Offset))
		text.WriteString(edit.Text)
		end = edit.End
	}
	return Edit{Start: edits[0].Start, End: end, Text: text.String()}
}

// Fingerprint identifies the offending code of f, wherever it is and however it
// is formatted. Baselines store it, so it must never change.
func (s *Sources) Fingerprint(f Finding) string {
	code := strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || r == ',' { // breaking a list into lines adds a comma
			return -1
		}
		return r
	}, s.between(f.Path, f.Start.Offset, f.End.Offset))
	return shortHash(code)
}

func shortHash(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:8])
}
