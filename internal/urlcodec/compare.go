package urlcodec

import (
	"slices"
	"strconv"
	"strings"

	"github.com/urllint/urllint/codec"
)

type comparison struct {
	Value       string       `json:"value"`
	Groups      []agreement  `json:"groups"`
	Differences []difference `json:"differences"`
}

// An agreement is a set of dialects that give one output.
type agreement struct {
	Output   string   `json:"output"`
	Dialects []string `json:"dialects"`
	example  codec.Dialect
}

// A difference is a character that the dialects spell in more than one way.
type difference struct {
	Character string      `json:"character"`
	Class     string      `json:"class"`
	Groups    []agreement `json:"groups"`
}

func compare(value string, _ options) (result, error) {
	c := comparison{Value: value, Groups: groupDialects(value), Differences: []difference{}}
	var seen codec.Set
	for i := range len(value) {
		if seen.Has(value[i]) {
			continue
		}
		// Every dialect escapes the bytes beyond ASCII, so a difference is a whole character.
		character := value[i : i+1]
		seen = seen.Union(codec.SetOf(character))
		if groups := groupDialects(character); len(groups) > 1 {
			c.Differences = append(c.Differences, difference{character, codec.ClassOf(value[i]).String(), groups})
		}
	}
	return c, nil
}

// groupDialects groups the dialects by their output for value. RFC 3986 is in the first group.
func groupDialects(value string) []agreement {
	var groups []agreement
	for _, dialect := range codec.Dialects() {
		output := dialect.Encode(value)
		i := slices.IndexFunc(groups, func(g agreement) bool { return g.Output == output })
		if i < 0 {
			i = len(groups)
			groups = append(groups, agreement{Output: output, example: dialect})
		}
		groups[i].Dialects = append(groups[i].Dialects, dialect.String())
	}
	return groups
}

func (c comparison) text(bool) string {
	var outputs table
	for _, group := range c.Groups {
		for _, name := range group.Dialects {
			outputs = append(outputs, []string{name, group.Output})
		}
		if len(c.Groups) > 1 {
			outputs = append(outputs, []string{"", markDepartures(c.Value, group.example)})
		}
	}
	if len(c.Differences) == 0 {
		return outputs.String() + "\n\nAll dialects agree."
	}

	var characters table
	for _, d := range c.Differences {
		var spellings []string
		for _, group := range d.Groups {
			spellings = append(spellings, group.Output)
		}
		characters = append(characters, []string{strconv.Quote(d.Character), d.Class, strings.Join(spellings, " or ")})
	}
	return outputs.String() + "\n\n^ marks a difference from rfc3986. The dialects disagree on:\n" + characters.String()
}

// markDepartures returns a line with ^ under each part of dialect's output that is not RFC 3986's.
func markDepartures(value string, dialect codec.Dialect) string {
	var marks strings.Builder
	for i := range len(value) {
		spelling, mark := dialect.Encode(value[i:i+1]), " "
		if spelling != codec.RFC3986.Encode(value[i:i+1]) {
			mark = "^"
		}
		marks.WriteString(strings.Repeat(mark, len(spelling)))
	}
	return marks.String()
}
