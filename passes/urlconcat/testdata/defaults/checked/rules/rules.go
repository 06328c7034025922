package rules

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
)

var (
	word     = regexp.MustCompile(`^[a-z]+$`)
	sentence = regexp.MustCompile(`^[a-z ]+$`)

	ErrEmpty = errors.New("empty")
)

func Word(s string) bool { return word.MatchString(s) }

func Sentence(s string) bool { return sentence.MatchString(s) }

func Odd(s string) bool {
	for i, c := range s {
		if !(c >= 'a' && c <= 'z' || i > 0 && c == '-') {
			return true
		}
	}
	return false
}

func CheckName(name string) error {
	if name == "" {
		return ErrEmpty
	}
	if Odd(name) {
		return fmt.Errorf("bad name %q", name)
	}
	return nil
}

func CheckLength(name string) error {
	if len(name) > 10 {
		return errors.New("too long")
	}
	return nil
}

func CheckUnlessTrusted(name string, trusted bool) error {
	if trusted {
		return nil
	}
	return CheckName(name)
}

func Remote(s string) bool { return strings.HasPrefix(s, "http") }

type Search struct{ Topic, Term string }

func (s *Search) Validate() error {
	if err := CheckLength(s.Term); err != nil {
		return err
	}
	return CheckName(s.Topic)
}
