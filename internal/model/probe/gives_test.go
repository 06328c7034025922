package probe

import (
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/urllint/urllint/internal/model"
)

// checkGives sends each awkward value, and compares what the member returns with the row.
func checkGives(p probe, base call, gives *model.Value) error {
	var results []string
	codings := map[model.Coding]bool{}
	for _, value := range awkward {
		c := base
		c.value = value
		p.run(&c)
		if c.result == "" {
			return errors.Join(fmt.Errorf("it gives nothing for %q", value), c.err)
		}
		results = append(results, c.result)
		if gives.Origin == model.Unstated && gives.Coding == model.Plain {
			if !gives.Alphabet.HasAll(c.result) {
				return fmt.Errorf("%q is outside the alphabet", c.result)
			}
			continue
		}
		coding, ok := codingOf(c.result, gives.Role, value)
		if !ok {
			return fmt.Errorf("%q does not hold %q in role %d", c.result, value, gives.Role)
		}
		if coding == model.Decoded && url.PathEscape(value) == value {
			continue // it looks the same encoded
		}
		codings[coding] = true
		if coding != gives.Coding && gives.Coding != model.Varies {
			return fmt.Errorf("%q has coding %d, not %d", c.result, coding, gives.Coding)
		}
	}
	if gives.Coding == model.Varies && (!codings[model.Decoded] || !codings[model.PathEncoded]) {
		return fmt.Errorf("the coding of %q does not vary", results)
	}
	return nil
}

// codingOf works out the state in which a result with the given role holds the value.
func codingOf(result string, role model.Role, value string) (model.Coding, bool) {
	switch role {
	case model.WholeURL:
		return model.URLEncoded, slices.Contains(readURL(result), value)
	case model.WholeQuery:
		return model.QueryEncoded, slices.Contains(readQuery(result), value)
	case model.WholePath:
		segment, isPath := strings.CutPrefix(result, route)
		if !isPath {
			return 0, false
		}
		result = segment
	}
	switch result {
	case value:
		return model.Decoded, true
	case headerPrefix + value:
		return model.Plain, true
	}
	decoded, err := url.PathUnescape(result)
	return model.PathEncoded, err == nil && decoded == value
}
