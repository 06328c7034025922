package probe

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/urllint/urllint/codec"
	"github.com/urllint/urllint/internal/model"
)

// A form is a way of writing an argument: a value, in a position, between two texts.
type form struct {
	before   string
	position codec.Position
	after    string
}

// formsOf returns the ways in which a slot can be given a value.
func formsOf(slot model.Slot, origin string) []form {
	switch slot {
	case model.Raw, model.HeaderValue:
		return []form{{position: codec.Verbatim}}
	case model.URL:
		return []form{{before: origin + route, position: codec.Segment}, {before: origin + route + "?k=", position: codec.QueryValue}}
	case model.EncodedPath:
		return []form{{before: route, position: codec.Segment}}
	case model.Query:
		return []form{{before: "k=", position: codec.QueryValue}}
	case model.Body:
		return []form{{before: "k=", position: codec.FormValue}}
	}
	return nil
}

// checkTakes expects every value to arrive once urllint's remedy is applied,
// and one not to arrive without it.
func checkTakes(p probe, base call, slot model.Slot) error {
	forms := formsOf(slot, cmp.Or(p.scheme, "http")+"://"+base.server.host)
	if slot == model.DSN {
		forms = p.connectionForms
	}
	if len(forms) == 0 {
		base.t.Fatalf("the probe has no form for slot %d", slot)
	}
	for _, f := range forms {
		send := func(wire string) (call, []string) {
			c := base
			c.text = f.before + wire + f.after
			read := p.run(&c)
			if slot == model.HeaderValue {
				return c, []string{read.header}
			}
			return c, read.values
		}
		for _, value := range awkward {
			if c, read := send(f.position.Remedy().Encode(value)); !slices.Contains(read, value) {
				return errors.Join(fmt.Errorf("%q is read as %q, without %q", c.text, read, value), c.err)
			}
		}
		if f.position == codec.Verbatim {
			continue
		}
		if c, read := send("a%41b"); !slices.Contains(read, "aAb") {
			return fmt.Errorf("%q is read as %q, so it is not decoded", c.text, read)
		}
	}
	return nil
}
