package codec

import "strings"

// A Step is one encoder: a [Dialect], or a list of replacements.
type Step struct {
	Dialect Dialect
	// Pairs holds old and new text in turn, replaced in one pass as by
	// [strings.NewReplacer]. If there are any, Dialect is ignored.
	Pairs []string
	// Limit, if positive, is the most times that the only pair is replaced.
	Limit int
}

// Escape returns the step that encodes in dialect d.
func Escape(d Dialect) Step { return Step{Dialect: d} }

// Replace returns the step that replaces each old text with the new text after it.
func Replace(oldNew ...string) Step { return Step{Pairs: oldNew} }

// IsReplacement reports whether the step is a list of replacements.
func (s Step) IsReplacement() bool { return len(s.Pairs) > 0 }

func (s Step) encoder() func(string) string {
	switch {
	case !s.IsReplacement():
		return s.Dialect.Encode
	case s.Limit > 0:
		return func(text string) string { return strings.Replace(text, s.Pairs[0], s.Pairs[1], s.Limit) }
	}
	return strings.NewReplacer(s.Pairs...).Replace
}

// A Chain is the steps that a value goes through, first step first.
type Chain []Step

// Anywhere returns the chain of Go calls that is right in every part of a URL:
// url.QueryEscape, and then %20 for each +.
func Anywhere() Chain { return Chain{Escape(GoQuery), Replace("+", "%20")} }

// Encode returns text after each step of the chain.
func (c Chain) Encode(text string) string { return c.encoder()(text) }

func (c Chain) encoder() func(string) string {
	steps := make([]func(string) string, len(c))
	for i, step := range c {
		steps[i] = step.encoder()
	}
	return func(text string) string {
		for _, encode := range steps {
			text = encode(text)
		}
		return text
	}
}
